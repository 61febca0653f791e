import sqlite3
from contextlib import closing

from fixtures.models import edit_json
from fixtures.program import first


def presets(server):
    return {preset["name"]: preset["dials"] for preset in server.get("presets")["presets"]}


def write_database(folder, script):
    with closing(sqlite3.connect(folder / "seeit.db")) as database:
        database.executescript(script)


def test_a_saved_preset_outlasts_the_program(serve):
    name = "Mine'); DROP TABLE presets; -- 🚀"
    dials = {"temperature": 3.5, "logit_bias": {"7": -2}, "stop": ["\n"], "samplers": ["temperature"]}
    with serve() as server:
        server.post("presets", name=name, dials={})
        server.post("presets", name=name, dials=dials)
        assert "top_p must be" in server.post("presets", 400, name="Bad", dials={"top_p": 7})["error"]
    with serve() as server:
        assert list(presets(server)) == ["Greedy", "Factual", "Creative", name]
        assert presets(server)[name].items() >= dials.items()
        server.post("presets/delete", name=name)
        assert name not in presets(server)


def test_schema_version_1_opens(serve, tmp_path):
    write_database(
        tmp_path,
        """CREATE TABLE presets (name TEXT PRIMARY KEY, dials TEXT NOT NULL) STRICT;
        INSERT INTO presets VALUES ('Old', '{"min_p": 0.1, "repeat_last_n": null}'); PRAGMA user_version = 1""",
    )
    with serve() as server:
        assert presets(server)["Old"]["min_p"] == 0.1
        server.ask("Hi", dials={"max_tokens": 1})
        assert len(server.get("conversations")["conversations"]) == 1


def test_a_newer_database_is_left_alone(serve, tmp_path):
    write_database(tmp_path, "CREATE TABLE future (x); PRAGMA user_version = 99")
    before = (tmp_path / "seeit.db").read_bytes()
    with serve() as server:
        assert "newer" in server.get("presets")["problem"]
        assert "newer" in server.post("presets", 400, name="Mine", dials={})["error"]
        assert "Greedy" in presets(server)
        assert "newer" in server.get("model")["notices"][0]
        assert server.ask("Hi", dials={"max_tokens": 1})["length"] == 1
        assert "newer" in first(server.events(), "storage")["problem"]
    assert (tmp_path / "seeit.db").read_bytes() == before


def test_the_model_makers_preset_comes_from_its_generation_config(serve, tiny):
    edit_json(tiny / "generation_config.json", do_sample=True, temperature=0.6, top_k=20, repetition_penalty=1.05)
    with serve() as server:
        expected = {"temperature": 0.6, "top_k": 20, "top_p": 1, "repeat_penalty": 1.05, "order": "transformers"}
        assert presets(server)["Model maker's"].items() >= expected.items()
