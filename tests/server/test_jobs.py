"""Long work ends when its caller leaves."""

import http.client
import json
import os
import pty
import signal
import subprocess
from contextlib import ExitStack, closing
from itertools import takewhile

import pytest
from engine.served.test_vllm_scores import TEXT, wall_on_a_mock
from fixtures.engines import wait_until
from fixtures.program import BUILD, PATIENCE, Server, first

# Each would take SmolLM2 many minutes.
STORY = " ".join(f"Room {number} is painted blue." for number in range(600))
LONG = [
    ("/api/why", {"text": STORY, "answer": "Blue"}),
    ("/api/diff", {"text": STORY, "other_text": "So. " + STORY, "answer": "Blue"}),
    ("/v1/completions", {"prompt": [f"{n} {STORY}" for n in range(16)], "echo": True, "logprobs": 1, "max_tokens": 0}),
]


@pytest.fixture
def begin():
    """Sends a request and does not wait for its reply. The request is closed when the test ends."""
    with ExitStack() as callers:

        def send(server, path, body):
            connection = callers.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port)))
            connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {server.secret}"})
            return connection

        yield send


def jobs_of(server):
    return server.get("jobs")["jobs"]


@pytest.mark.parametrize(("path", "body"), LONG)
def test_work_whose_caller_has_left_stops_and_blocks_nothing(wall, begin, path, body):
    wall.ask("Hi", dials={"max_tokens": 1})
    callers = [begin(wall, path, body) for _ in range(10)]
    wait_until(lambda: len(jobs_of(wall)) == len(callers))
    assert wall.post("book", question="Hi", with_tokens=True)["prompt_ids"] and wall.get("export")["answers"]
    for caller in callers:
        caller.close()
    wait_until(lambda: not jobs_of(wall))


def test_a_job_can_be_stopped_by_its_id_and_the_connection_goes_on(wall, begin):
    caller = begin(wall, *LONG[0])
    (job,) = wait_until(lambda: jobs_of(wall))
    wall.post(f"jobs/{job['id']}/stop")
    response = caller.getresponse()
    assert (response.status, json.load(response)["error"], job["kind"]) == (409, "This work was stopped.", "/api/why")
    caller.request("GET", "/api/jobs", headers={"Authorization": f"Bearer {wall.secret}"})
    assert caller.getresponse().status == 200


def test_why_paints_in_events_lets_an_edit_through_and_goes_on_after_a_stop(wall, begin):
    story = " ".join(f"Room {number} is painted blue." for number in range(60))
    answer = wall.ask("Which colour?", system=story, dials={"max_tokens": 1})["id"]
    path = f"answers/{answer}/why"
    needed = wall.post(f"{path}/requests", position=0)["requests"]
    caller = begin(wall, f"/api/{path}", {"position": 0})
    paint = first(wall.events(), "why")
    selected = {"answer": answer, "position": 0, "tokens": 1, "rather_than": None, "rather_than_id": None}
    assert (paint["selected"], paint["book"]["done"]) == (selected, False)
    assert wall.post(f"{path}/edits", position=0, edits={paint["book"]["pieces"][0]["id"]: ""})["logprob"] < 0
    assert f"/api/{path}".replace(str(answer), "{id}") in [job["kind"] for job in jobs_of(wall)]
    caller.close()
    wait_until(lambda: not jobs_of(wall))
    assert 0 < wall.post(f"{path}/requests", position=0)["requests"] <= paint["book"]["requests"] < needed

    last = wall.ask("Hi", dials={"max_tokens": 1})["id"]
    so_far = takewhile(lambda event: event.get("answer") != last, wall.events())
    assert [event["type"] for event in so_far].count("why") == 1


@pytest.mark.parametrize(
    ("route", "body"),
    [("answers/1/inspect", {"position": 0, "whole": True}), ("score", {"text": TEXT, "raw": True})],
)
@pytest.mark.parametrize("by_its_id", [True, False])
def test_fetching_a_served_engines_scores_can_be_stopped(smol, begin, route, body, by_its_id):
    with wall_on_a_mock(smol) as server:
        server.ask(TEXT, raw=True, dials={"max_tokens": 1})
        server.mock.stalls = True
        caller = begin(server, f"/api/{route}", body)
        assert server.mock.has_stalled.wait(PATIENCE)
        if by_its_id:
            server.post(f"jobs/{jobs_of(server)[0]['id']}/stop")
            assert caller.getresponse().status == 409
        caller.close()
        # The wall would wait five minutes for a silent engine.
        assert server.mock.hung_up_on.wait(30)


def test_ctrl_c_does_not_wait_for_long_work(smol, begin, tmp_path):
    server = Server("--model", smol, env={"SEEIT_HOME": str(tmp_path)})
    for request in LONG:
        begin(server, *request)
    server.ask("Hi", dials={"max_tokens": 1})
    server.process.send_signal(signal.SIGINT)
    try:
        assert server.process.wait(30) == 0
    finally:
        server.process.kill()


def test_why_says_at_once_what_it_is_doing(smol):
    terminal, its_end = pty.openpty()
    with subprocess.Popen([BUILD / "seeit", "why", "--model", smol, "--answer", "Blue", STORY], stderr=its_end) as why:
        shown = b""
        while b"\x1b[K" not in shown or shown.endswith(b"\x1b[K"):
            shown += os.read(terminal, 1000)
        why.kill()
    assert b"Reading the prompt, and then" in shown
