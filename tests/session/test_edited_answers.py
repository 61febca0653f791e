"""Edits are part of an answer's record, and reach nothing else."""

import json
from math import exp

import numpy
import pytest
from fixtures.hooks import Hooked, write_as_repeng
from fixtures.mock_engine import MockEngine
from fixtures.models import save_tiny
from fixtures.program import Server, Viewer, first, ids_of
from pytest import approx

DIRECTIONS = {1: numpy.random.default_rng(2).standard_normal(72).astype("float32")}
DIALS = {"temperature": 0.9, "max_tokens": 12}
QUESTION = "What is the name of the object that this class makes? " * 4


def odds_of(answer):
    return [token["p"] for token in answer["tokens"]]


def import_vector(server, tmp_path):
    file = write_as_repeng(tmp_path / "calm.gguf", DIRECTIONS)
    return json.load(server.send("POST", "/api/vectors/import?name=calm.gguf", file.read_bytes()))["id"]


@pytest.fixture
def start(share):
    return lambda: share("--public-url", "https://wall.example", "--precision", "full")


def edits_with(vector):
    return {"off": ["head:0.1"], "steer": [{"vector": vector, "strength": 1.5}]}


def test_an_edited_answer_is_the_hooked_models_and_leaves_the_plain_cache_alone(start, tiny, tmp_path):
    with start() as server:
        edits = edits_with(import_vector(server, tmp_path))
        edited, plain, again = (
            server.ask(QUESTION, dials=DIALS, seed=1, alone=True, edits=used) for used in (edits, {}, edits)
        )
    hooked = Hooked(tiny)
    for answer, hooks in ((plain, list), (edited, lambda: [hooked.off("head:0.1"), *hooked.steer(DIRECTIONS, 1.5)])):
        expected = hooked.logprob(answer["prompt_ids"], ids_of(answer), hooks)
        assert numpy.log(odds_of(answer)).sum() == approx(expected, abs=0.002)
    assert odds_of(again) == odds_of(edited)
    assert edited["model"]["edits"]["summary"] == "head 0.1 off, calm × 1.5"
    assert edited["model"]["plain_identity"] == plain["model"]["identity"] != edited["model"]["identity"]


def test_it_replays_after_a_restart_and_an_import_even_with_its_vector_deleted(start, tmp_path):
    with start() as server:
        vector = import_vector(server, tmp_path)
        server.post("setup", edits=edits_with(vector), dials=DIALS)
        written = server.ask(QUESTION, use_setup=True)
        server.post("vectors/delete", id=vector)
        server.post("save")
        file = server.get("conversations/1/export")
    with start() as server:
        imported = json.load(server.send("POST", "/api/conversations/import", json.dumps(file)))["id"]
        for conversation in (1, imported):
            server.post(f"conversations/{conversation}/open")
            assert server.get("setup")["edits"] == written["model"]["edits"]
            again = server.finished(server.post("answers/1/repeat")["id"])
            assert (ids_of(again), odds_of(again)) == (ids_of(written), odds_of(written))
            top = written["tokens"][3]["top"][0]
            assert {guess["id"]: guess["p"] for guess in server.inspect(written, 3)["guesses"]}[top["id"]] == top["p"]
            assert server.branch(written, 3)["model"] == written["model"]


def test_phones_and_exports_name_the_edits(start):
    with start() as server:
        server.ask("Hi", dials=DIALS, edits={"off": ["mlp:1"]})
        assert first(Viewer(server).events(), "answer")["edits"] == "MLP 1 off"
        server.post("save")
        for export in ("handout", "sillytavern"):
            assert b"MLP 1 off" in server.send("POST", f"/api/conversations/1/{export}", "{}").read()


def test_kept_edits_reach_no_other_conversation_and_no_other_model(start, tiny, tmp_path):
    with start() as server:
        server.post("setup", edits={"off": ["mlp:1"]}, dials=DIALS)
        assert server.ask("Hi", use_setup=True)["model"]["edits"]["off"] == ["mlp:1"]
        server.switch(save_tiny(tmp_path / "other", "qwen2"))
        assert "are for another model" in server.get("setup")["notices"][0]
        assert "edits" not in server.ask("Hi", use_setup=True)["model"]
        server.switch(tiny, precision="int8")
        assert server.get("setup")["edits"]["off"] == ["mlp:1"]
        server.post("clear")
        assert "edits" not in server.ask("Hi", use_setup=True)["model"]


def test_clients_get_edits_only_when_that_is_turned_on(start, tiny):
    request = {"prompt": [5, 6, 7], "max_tokens": 1, "logprobs": 1, "temperature": 0}
    hooked = Hooked(tiny)
    with start() as server:
        for field, hooks in (("edits", list), ("client_edits", lambda: [hooked.off("mlp:1")])):
            server.post("setup", **{field: {"off": ["mlp:1"]}})
            _, reply = server.as_client("/v1/completions", **request)
            expected = float(hooked.scores(request["prompt"], hooks())[-1].log_softmax(-1).max())
            assert reply["choices"][0]["logprobs"]["token_logprobs"] == approx([expected], abs=0.002)
            assert reply.get("edits") == ("MLP 1 off" if field == "client_edits" else None)


def test_diff_the_guesses_and_the_lens_under_edits(start, tiny):
    hooked = Hooked(tiny)
    with start() as server:
        answer = server.ask("Hi", dials={"max_tokens": 1}, edits={"off": ["mixer:1"]})
        prompt, token = answer["prompt_ids"], ids_of(answer)
        own, plain = (hooked.logprob(prompt, token, hooks) for hooks in (lambda: [hooked.off("mixer:1")], list))
        diff = server.post("answers/1/diff", other_edits={})
        assert (diff["logprob"], diff["logprob_other"]) == approx((own, plain), abs=0.002)
        assert server.post("answers/1/edited", position=0)["token"]["p_other"] == approx(exp(plain), abs=1e-4)
        grid = server.post("answers/1/lens/grid", position=0, positions=3)
    expected = hooked.scores(prompt, [hooked.off("mixer:1")]).softmax(-1)[-3:, token[0]]
    assert grid["p"][-1] == approx(expected.tolist(), abs=1e-4)


def test_a_served_engine_says_that_it_needs_the_built_in_one():
    with MockEngine() as engine, Server("--engine", engine.url) as server:
        for route, body in (
            ("where", {"text": "Hi"}),
            ("setup", {"edits": {"off": ["mlp:1"]}}),
            ("vectors", {"ready_made": "sea"}),
        ):
            response = server.send("POST", f"/api/{route}", json.dumps(body))
            assert response.status >= 400
            assert "built-in engine" in json.load(response)["error"]
