"""Long work ends when its caller leaves."""

import http.client
import json
import os
import pty
import signal
import subprocess

import pytest
from fixtures.engines import wait_until
from fixtures.program import BUILD, Server

# Each would take SmolLM2 many minutes.
STORY = " ".join(f"Room {number} is painted blue." for number in range(600))
LONG = [
    ("/api/why", {"text": STORY, "answer": "Blue"}),
    ("/api/diff", {"text": STORY, "other_text": "So. " + STORY, "answer": "Blue"}),
    ("/v1/completions", {"prompt": [f"{n} {STORY}" for n in range(16)], "echo": True, "logprobs": 1, "max_tokens": 0}),
]


def begin(server, path, body):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {server.secret}"})
    return connection


def jobs_of(server):
    return server.get("jobs")["jobs"]


@pytest.mark.parametrize(("path", "body"), LONG)
def test_work_whose_caller_has_left_stops_and_blocks_nothing(wall, path, body):
    wall.ask("Hi", dials={"max_tokens": 1})
    callers = [begin(wall, path, body) for _ in range(10)]
    wait_until(lambda: len(jobs_of(wall)) == len(callers))
    assert wall.post("book", question="Hi")["prompt_ids"] and wall.get("export")["answers"]
    for caller in callers:
        caller.close()
    wait_until(lambda: not jobs_of(wall))


def test_a_job_can_be_stopped_by_its_id_and_the_connection_goes_on(wall):
    caller = begin(wall, *LONG[0])
    (job,) = wait_until(lambda: jobs_of(wall))
    wall.post(f"jobs/{job['id']}/stop")
    response = caller.getresponse()
    assert (response.status, json.load(response)["error"], job["kind"]) == (409, "This work was stopped.", "/api/why")
    caller.request("GET", "/api/jobs", headers={"Authorization": f"Bearer {wall.secret}"})
    assert caller.getresponse().status == 200


def test_ctrl_c_does_not_wait_for_long_work(smol, tmp_path):
    server = Server("--model", smol, env={"SEEIT_HOME": str(tmp_path)})
    callers = [begin(server, *request) for request in LONG]
    server.ask("Hi", dials={"max_tokens": 1})
    server.process.send_signal(signal.SIGINT)
    try:
        assert server.process.wait(30) == 0
    finally:
        server.process.kill()
        for caller in callers:
            caller.close()


def test_why_says_at_once_what_it_is_doing(smol):
    terminal, its_end = pty.openpty()
    with subprocess.Popen([BUILD / "seeit", "why", "--model", smol, "--answer", "Blue", STORY], stderr=its_end) as why:
        shown = b""
        while b"\x1b[K" not in shown or shown.endswith(b"\x1b[K"):
            shown += os.read(terminal, 1000)
        why.kill()
    assert b"Reading the prompt, and then" in shown
