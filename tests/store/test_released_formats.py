"""What a released version stored must open, whole, for good. Both files hold the same conversation."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fixtures.program import seeit

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("name", ["schema_2.sql", "file_1.json"])
def test_it_still_opens(name, serve, home, tmp_path):
    if name.endswith(".sql"):
        with closing(sqlite3.connect(tmp_path / "seeit.db")) as database:
            database.executescript((RELEASED / name).read_text())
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
