"""Child processes, and the search of PATH."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from fixtures.engines import free_port, wait_until
from fixtures.program import BUILD, Server, refusal


def write_script(path: Path, text: str, mode: int = 0o700) -> None:
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(mode)


@pytest.mark.parametrize(("mode", "is_found"), [(0o700, True), (0o600, False)])
def test_only_a_llama_server_that_can_be_run_is_found(mode: int, is_found: bool, tmp_path: Path) -> None:
    (tmp_path / "first/llama-server").mkdir(parents=True)
    write_script(tmp_path / "llama-server", "", mode)
    with Server("--no-model", env={"PATH": f"{tmp_path}/first::{tmp_path}", "SEEIT_LLAMA_SERVER": ""}) as server:
        assert server.get("models")["llama_server"] == is_found


def test_a_child_gets_no_input_and_none_of_our_files_and_its_signal_is_told(tmp_path: Path) -> None:
    engines = tmp_path / "engines.json"
    with (tmp_path / "ours").open("w") as ours:
        start = f"cat; [ -e /dev/fd/{ours.fileno()} ] || [ -e /dev/fd/3 ] || echo Alone; kill -9 $$"
        engines.write_text(json.dumps({"engines": [{"name": "it", "url": f"127.0.0.1:{free_port()}", "start": start}]}))
        said = refusal("ask", "--engines", engines, "--engine", "it", "Hi", pass_fds=[ours.fileno()])
    assert "status 137. It said: Alone" in said


def test_the_link_goes_to_a_browser_outside_our_process_group(tmp_path: Path) -> None:
    opened = tmp_path / "opened"
    for opener in ("open", "xdg-open"):
        write_script(tmp_path / opener, f'echo "$1" $$ >"{opened}"; exec sleep 60')
    command = [BUILD / "seeit", "serve", "--json", "--no-model", "--port", "0"]
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as wall:
        try:
            printed = json.loads(wall.stdout.readline())
            link, browser = wait_until(lambda: opened.exists() and opened.read_text().split())
        finally:
            wall.terminate()
    group = os.getpgid(int(browser))
    os.kill(int(browser), 9)
    assert link == printed["link"] and group != os.getpgrp()
