import json
import random
import resource
import sqlite3
import time
from contextlib import closing

from fixtures.program import first, seeit

ENDLESS = {"temperature": 1, "banned_tokens": [500], "max_tokens": 100}
SHORT = ENDLESS | {"max_tokens": 3}


def is_sound(folder):
    with closing(sqlite3.connect(folder / "seeit.db")) as database:
        return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_fifty_kills_in_mid_answer_lose_no_finished_message(serve, tmp_path):
    dice = random.Random(1)
    finished, cut = [], {}
    for life in range(50):
        server = serve()
        if finished:
            server.post("conversations/1/open")
        victim = server.post("answers", question=f"Cut {life}", dials=ENDLESS, delay_ms=40)["id"]
        # Some live long enough to have tokens saved, and the rest die just after another answer has ended.
        time.sleep(0.7 if life % 10 == 0 else dice.uniform(0, 0.05))
        finished.append(server.ask(f"Whole {life}", parent=finished[-1]["id"] if finished else None, dials=SHORT))
        cut[victim] = server.get(f"answers/{victim}")["tokens"]
        server.post("answers", question="Racing the kill", dials=SHORT)
        time.sleep(dice.uniform(0, 0.004))
        server.process.kill()
        server.process.communicate()

    assert is_sound(tmp_path)
    with serve() as server:
        server.post("conversations/1/open")
        assert [server.get(f"answers/{answer['id']}") for answer in finished] == finished
        for victim, seen in cut.items():
            answer = server.get(f"answers/{victim}")
            shared = min(len(seen), answer["length"])
            assert (answer["stop"], answer["tokens"][:shared]) == ("cut", seen[:shared])
        assert server.get("answers/1")["length"] > 0
        server.post("answers/1/continue")
        assert server.finished(1)["stop"] == "length"


def test_closing_or_clearing_in_mid_answer_keeps_what_was_written(serve):
    with serve() as server:
        for _ in range(2):
            server.post("clear")
            answer = server.post("answers", question="Hi", dials=ENDLESS, delay_ms=60_000)["id"]
            first(server.events(f"answers/{answer}/events"), "token")
    with serve("--no-model") as server:
        kept = [server.get(f"conversations/{number}/answers/{number}") for number in (1, 2)]
        assert [(answer["stop"], answer["length"]) for answer in kept] == [("stopped", 1), ("cut", 1)]


def test_a_full_disk_is_reported_and_what_waited_is_saved_later(serve, tmp_path):
    # A limit on file sizes stands in for the disk: writes past it fail.
    with serve() as server:
        before = server.ask("Before", dials=SHORT)
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
        during = server.ask("During", parent=before["id"], dials=SHORT)
        events = server.events()
        assert "may be full" in next(event["problem"] for event in events if event.get("problem"))
        assert len(json.load(server.send("GET", "/api/export"))["answers"]) == 2
        assert "may be full" in server.post("presets", 400, name="Mine", dials={})["error"]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        server.post("save")
        assert first(events, "storage")["problem"] is None
    assert is_sound(tmp_path)
    with serve("--no-model") as server:
        assert [server.get(f"conversations/1/answers/{number}") for number in (1, 2)] == [before, during]


def test_a_second_instance_is_told_and_keeps_off_the_open_conversation(serve):
    with serve() as one, serve() as two:
        assert one.get("model")["notices"] == []
        assert "Another See It Think" in two.get("model")["notices"][0]
        mine, theirs = one.ask("Mine", dials=SHORT), two.ask("Theirs", dials=SHORT)
        for verb in ("open", "delete"):
            assert "open in another" in two.post(f"conversations/1/{verb}", 409)["error"]
        one.post("clear")
        two.post("conversations/1/open")
        assert (two.get("answers/1"), one.get("conversations/2/answers/1")) == (mine, theirs)


def test_a_damaged_database_is_left_alone_and_the_wall_goes_on(serve, tmp_path):
    (tmp_path / "seeit.db").write_bytes(b"not a database " * 99)
    with serve() as server:
        assert server.ask("Hi", dials=SHORT)["length"] == 3
        assert "damaged" in first(server.events(), "storage")["problem"]
    assert (tmp_path / "seeit.db").read_bytes() == b"not a database " * 99


def test_under_another_programs_lock_answers_go_on_and_are_saved_unasked_afterwards(serve, tmp_path):
    server = serve()
    before = server.ask("Before", dials=SHORT)
    with closing(sqlite3.connect(tmp_path / "seeit.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        during = server.ask("During", parent=before["id"], dials=ENDLESS)
        events = server.events()
        assert "locked" in next(event["problem"] for event in events if event.get("problem"))
    assert first(events, "storage")["problem"] is None
    server.process.kill()
    server.process.communicate()
    with serve("--no-model") as server:
        assert server.get("conversations/1/answers/2") == during


def test_quitting_with_unsaved_answers_names_a_rescue_file(serve, home, tmp_path, capfd):
    with closing(sqlite3.connect(tmp_path / "seeit.db")) as other, serve() as server:
        other.execute("BEGIN IMMEDIATE")
        answer = server.ask("Unsaved", dials=SHORT)
    (file,) = tmp_path.glob("seeit-rescued-*/conversation.json")
    assert str(file) in capfd.readouterr().err
    assert seeit("import", file, env=home) == {"id": 1}
    with serve("--no-model") as server:
        assert server.get("conversations/1/answers/1") == answer
