"""What a released version stored must open, whole, for good."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fixtures.program import seeit

RELEASED = Path(__file__).parent / "released"


def restore(name, folder):
    with closing(sqlite3.connect(folder / "seeit.db")) as database:
        database.executescript((RELEASED / name).read_text())


@pytest.mark.parametrize("name", ["schema_2.sql", "file_1.json"])
def test_it_still_opens(name, serve, home, tmp_path):
    if name.endswith(".sql"):
        restore(name, tmp_path)
    else:
        seeit("import", RELEASED / name, env=home)
    with serve() as server:
        server.post("conversations/1/open")
        trunk, branch = server.get("answers/1"), server.get("answers/2")
        assert (trunk["text"], trunk["system"], trunk["seed"]) == ("The capital", "Keep it short.", 7)
        assert (trunk["dials"]["top_k"], trunk["context"], trunk["book"]["parts"]["lore"]["text"]) == (3, 500, "Lore.")
        assert (branch["text"], branch["fork"]) == ("The city", {"answer": 1, "position": 1})
        assert (branch["prompt_ids"], branch["tokens"][0]) == (trunk["prompt_ids"], trunk["tokens"][0])
        assert len(trunk["tokens"][1]["top"]) == 5
        assert server.get("conversations/1")["notes"][0]["text"] == "A note."


def test_imported_files_and_a_played_chat_still_open(serve, tmp_path):
    restore("schema_3.sql", tmp_path)
    with serve() as server:
        library = server.get("imports")
        files = {file["file_name"]: file for file in library["files"]}
        assert (files["zoe.png"]["called"], files["woods.json"]["entries"]) == ("Zoë", 1)
        assert (files["mild.json"]["dials"]["top_k"], library["personas"]) == (12, {"Ann": "A sailor."})
        assert server.send("GET", f"/api/imports/portrait?id={files['zoe.png']['id']}").read().startswith(b"\x89PNG")
        assert [server.get(f"conversations/1/answers/{swipe}")["text"] for swipe in (1, 2)] == ["Hey", "Hello"]
        played = server.get("conversations/2/answers/1")
        assert (played["text"], played["book"]["play"]["user"]) == ("A fox", "Ann")
        assert "Foxes are red." in [insert["text"] for insert in played["book"]["inserts"]]


@pytest.mark.parametrize("name", ["schema_4.sql", "file_2.json"])
def test_a_chat_with_its_setup_and_shown_path_still_opens(name, serve, home, tmp_path):
    if name.endswith(".sql"):
        restore(name, tmp_path)
    else:
        seeit("import", RELEASED / name, env=home)
    with serve() as server:
        assert server.post("conversations/1/open") == {"newest": 3, "shown": 1}
        setup = server.get("setup")
        assert (setup["dials"]["temperature"], setup["system"], setup["missing_files"]) == (1.25, "Be odd.", [])
        assert setup["book"]["parts"]["persona"]["text"] == "A sailor."
        assert server.get("answers/3")["aside"]["label"] == "Hot"
        answer = server.ask("Again", use_setup=True)
        assert "Foxes are red." in server.post(f"answers/{answer['id']}/book")["prompt"]


def test_a_lesson_with_its_fallback_still_opens(serve, tmp_path):
    (tmp_path / "lessons").mkdir()
    shutil.copy(RELEASED / "lesson_1.json", tmp_path / "lessons")
    with serve() as server:
        (lesson,) = (lesson for lesson in server.get("lessons")["lessons"] if lesson["own"])
        assert (lesson["title"], lesson["steps"][0]["fallback"]["text"]) == ("Mine", "Hello!")


def test_a_lesson_that_carries_a_class_still_opens(serve, tmp_path):
    (tmp_path / "lessons").mkdir()
    written = json.loads(shutil.copyfile(RELEASED / "lesson_2.json", tmp_path / "lessons/mine.json").read_text())
    with serve() as server:
        (lesson,) = (lesson for lesson in server.get("lessons")["lessons"] if lesson["own"])
    assert (lesson["title"], lesson["markdown"]) == ("Mine too", True)
    for step, opened in zip(written["steps"], lesson["steps"], strict=True):
        assert {field: opened[field] for field in step} == step


def test_a_packed_model_still_gives_the_odds_that_transformers_gave_for_its_source(tmp_path):
    packed = RELEASED / "packed_model_1"
    for file in json.loads((packed / "model.json").read_text())["files"]:
        (tmp_path / file["name"]).write_bytes(b"".join((packed / part["url"]).read_bytes() for part in file["parts"]))
    expected = json.loads((packed / "likeliest_token.json").read_text())
    (token,) = seeit("ask", "--raw", "--model", tmp_path, "--temperature=0", "--max-tokens=1", expected["prompt"])[
        "tokens"
    ]
    # Rounding to 8 bits moves the odds a little.
    assert (token["id"], token["p"]) == (expected["id"], pytest.approx(expected["p"], abs=0.02))
