"""Input past a limit is refused, by a program whose memory is capped far below what taking it would need."""

import json
import resource
import sys
import zipfile
from contextlib import ExitStack

import pytest
from fixtures import roleplay
from fixtures.engines import free_port, wait_until
from fixtures.program import Server, Viewer, refusal

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap"), pytest.mark.unsanitized]
MIB = 1 << 20
CAP = 768 * MIB  # Threads' stacks take a third of it.


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


@pytest.fixture(scope="module")
def capped(tiny_original, tmp_path_factory):
    port = free_port()
    flags = ["--model", tiny_original, "--threads", 1, "--share", "--public-url", f"http://127.0.0.1:{port}"]
    with Server(*flags, "--port", port, env={"SEEIT_HOME": str(tmp_path_factory.mktemp("capped"))}) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        wait_until(lambda: server.get("model")["state"] == "ready")
        yield server


@pytest.fixture
def wall(capped):
    yield capped
    capped.post("clear")
    wait_until(lambda: capped.send("POST", "/api/answers", '{"question": "Still there?"}').status == 201)
    capped.post("clear")


def refused(response):
    return response.status, json.load(response)["error"]


@pytest.mark.parametrize(("path", "cause"), [("answers", "at most 4 MiB"), ("imports", "at most 256 MiB")])
def test_a_body_is_refused_before_it_is_sent(wall, path, cause):
    headers = {"Authorization": f"Bearer {wall.secret}", "Content-Length": str(1 << 40)}
    status, message = refused(wall.send("POST", f"/api/{path}", headers=headers))
    assert (status, cause in message) == (413, True)


@pytest.mark.parametrize("path", ["answers", "imports", "lessons", "conversations/import"])
@pytest.mark.parametrize("start", [b"[", b'{"a":'])
def test_deep_json(wall, path, start):
    status, message = refused(wall.send("POST", f"/api/{path}", b'{"a":' + start * 500_000))
    assert (status, "64 levels" in message) == (400, True), message


@pytest.mark.parametrize("path", ["imports", "lessons", "conversations/import"])
def test_json_whose_tree_would_dwarf_its_text(wall, path):
    status, message = refused(wall.send("POST", f"/api/{path}", b'{"a":[' + b"{}," * (10 * MIB) + b"0]}"))
    assert (status, "too many values" in message) == (400, True), message


def test_an_archive_that_unpacks_to_a_gigabyte(wall, tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.charx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("card.json", "w") as card,
    ):
        for _ in range(1000):
            card.write(b" " * MIB)
    status, message = refused(wall.send("POST", "/api/imports", (tmp_path / "a.charx").read_bytes()))
    assert (status, "32 MiB" in message) == (400, True), message


def test_macros_that_multiply(wall):
    card = roleplay.card(description="{{setvar::x::" + "x" * MIB + "}}" + "{{.x}}" * 100_000)
    response = wall.send("POST", "/api/imports", json.dumps(card))
    book = {"play": {"character": json.load(response)["id"]}}
    assert "64 MiB" in wall.post("book", 400, book=book)["error"]


@pytest.mark.parametrize("command", [["tokenize", "--vocab", "gpt2"], ["import"], ["bpe", "--merges", 1]])
def test_a_huge_or_endless_file(command, tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(64 << 30)
    for path in (tmp_path / "huge", "/dev/zero"):
        assert "256 MiB" in refusal(*command, path, preexec_fn=cap_memory)


def test_the_queue_of_answers(wall):
    wall.post("clear")
    for _ in range(512):
        wall.post("answers", question="Hi", paused=True)
    assert "512 answers" in wall.post("answers", 503, question="Hi")["error"]


def test_viewers(wall):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    viewer = Viewer(wall)
    with ExitStack() as links:
        streams = (links.enter_context(viewer.send("GET", "/api/audience/events")) for _ in range(4097))
        admitted, turned_away = next((count, each) for count, each in enumerate(streams) if each.status != 200)
        assert admitted > 4000
        assert refused(turned_away) == (503, "4096 connections are open. Close some.")
        assert wall.get("room")["viewers"] == admitted  # The presenter still gets in.
    wait_until(lambda: wall.send("GET", "/api/room").status == 200)


def test_a_phone_that_floods_is_slowed_and_no_other_is(wall):
    flooder, other = Viewer(wall), Viewer(wall)
    responses = (flooder.post("questions", text="Me!") for _ in range(5000))
    assert "20 votes or questions a second" in refused(next(each for each in responses if each.status == 429))[1]
    assert other.post("questions", text="May I?").status == 200
