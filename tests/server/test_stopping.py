import os
import signal
import socket
import subprocess
import sys

import pytest
from fixtures.program import BUILD, PATIENCE, Server


@pytest.fixture
def one_core():
    """Here the reader of the link often runs before its writer goes on."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins a process to a core")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_wall_closes_in_order_from_the_moment_that_its_link_is_printed(one_core, tmp_path, stop):
    for _ in range(30):
        process = Server("--no-model", env={"SEEIT_HOME": str(tmp_path)}).process
        process.send_signal(stop)
        process.communicate(timeout=PATIENCE)
        assert process.returncode == 0


def test_a_launch_that_waits_for_its_model_can_be_stopped(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        engine = f"http://127.0.0.1:{silent.getsockname()[1]}"
        command = [BUILD / "seeit", "serve", "--no-open", "--port", "0", "--engine", engine]
        process = subprocess.Popen(command, env=os.environ | {"SEEIT_HOME": str(tmp_path)})
        with silent.accept()[0]:
            process.terminate()
            assert process.wait(PATIENCE) == -signal.SIGTERM
