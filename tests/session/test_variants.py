"""Every figure stands under the name of the variant that gave it: the weights, and their precision."""

import json
import random
import shutil
from contextlib import closing
from http.client import HTTPConnection

import pytest
from fixtures.models import save_tiny
from fixtures.program import Server, ids_of, seeit

SHORT = {"max_tokens": 4, "temperature": 1, "banned_tokens": [500]}
RERUNS = {"continue": {}, "repeat": {}, "branch": {"position": 2}, "diff": {"other_text": "Hi"}}
RERUNS |= {name: {"position": 1} for name in ("inspect", "explore", "tally", "why", "lens", "attention")}


@pytest.fixture(scope="module")
def namesakes(tmp_path_factory):
    """Two models that differ in nothing but their weights, each in a folder called "model"."""
    runs = tmp_path_factory.mktemp("runs")
    return [
        save_tiny(runs / f"run{n}/model", "llama", spread=spread, hidden_size=96)
        for n, spread in enumerate((0.25, 0.3))
    ]


@pytest.fixture
def server(namesakes, tmp_path):
    with Server("--model", namesakes[0], env={"SEEIT_HOME": str(tmp_path / "home")}) as server:
        yield server


def expect_no_rerun(server, answer, words):
    for route, body in RERUNS.items():
        assert words in server.post(f"answers/{answer['id']}/{route}", 409, **body)["error"], route


def test_another_precision_runs_no_answer_again(server, namesakes):
    answer = server.ask("Hello", dials=SHORT)
    server.switch(namesakes[0], precision="int4")
    expect_no_rerun(server, answer, "model at int8 wrote this answer")
    server.switch(namesakes[0], precision="int8")
    assert server.inspect(answer, 1)["matches_stored"]


def test_a_model_is_known_by_its_weights_and_not_by_its_folder(server, namesakes, tmp_path):
    answer = server.ask("Hello", dials=SHORT)
    server.switch(namesakes[1])
    expect_no_rerun(server, answer, "wrote this answer")
    server.switch(shutil.copytree(namesakes[0], tmp_path / "renamed"))
    assert server.inspect(answer, 1)["matches_stored"]


def test_training_again_into_one_folder_makes_another_model(server, tmp_path):
    seeit("train", "--steps", 3, "--out", tmp_path / "model")
    server.switch(tmp_path / "model")
    answer = server.ask("The", dials={"max_tokens": 4, "banned_tokens": [0]})
    seeit("train", "--steps", 6, "--out", tmp_path / "model")
    assert "files have changed" in server.post(f"answers/{answer['id']}/diff", 409, other_precision="int4")["error"]
    server.switch(tmp_path / "model")
    expect_no_rerun(server, answer, "wrote this answer")


def test_an_answer_that_was_stored_with_no_fingerprint_runs_only_on_its_own_weights(server, namesakes):
    answer = server.ask("Hello", dials=SHORT)
    file = server.get("export")
    file["answers"][0]["model"].pop("fingerprint", None)
    stored = json.load(server.send("POST", "/api/conversations/import", json.dumps(file)))["id"]
    server.post(f"conversations/{stored}/open")
    assert server.inspect(answer, 1)["matches_stored"]
    server.switch(namesakes[1])
    expect_no_rerun(server, answer, "An earlier model wrote this answer")


def test_a_diff_of_precisions_that_meets_a_switch_keeps_its_model(smol, tiny):
    # The diff first writes an answer to this long text, and the switch comes meanwhile.
    body = json.dumps({"text": "Write a long story. " * 60, "other_precision": "int4"})
    with Server("--model", smol) as server, closing(HTTPConnection("127.0.0.1", server.port)) as caller:
        caller.request("POST", "/api/diff", body, {"Authorization": f"Bearer {server.secret}"})
        name = server.ask("Hi", dials={"max_tokens": 1})["model"]["name"]
        server.switch(tiny)
        met = json.load(caller.getresponse())
    assert "error" not in met, met["error"]
    assert (met["other"]["name"], met["other"]["precision"]) == (name, "int4")
    assert met["model"]["name"] == name


def test_a_typed_answer_does_not_say_that_the_model_ended_it(server):
    typed = server.ask("Hello", text="Good day")
    assert typed["why"] == "You ended it here, by hand."
    assert typed["by_hand"]
    assert not server.ask("Hello", dials=SHORT)["by_hand"]


@pytest.mark.parametrize("seed", range(3))
def test_every_stored_figure_is_that_of_a_fresh_run_of_the_variant_that_it_names(server, namesakes, seed):
    dice = random.Random(seed)
    variants, answers = {}, []
    for step in range(80):
        act = (
            dice.choice(["switch", "ask", "continue", "branch", "repeat", "read"])
            if answers
            else ["switch", "ask"][step]
        )
        earlier = dice.choice(answers or [None])
        if act == "switch":
            variant = (dice.choice(namesakes), dice.choice(["int8", "int4"]))
            variants[server.switch(variant[0], precision=variant[1])["identity"]] = variant
        elif act == "ask":
            answers.append(server.ask(f"Question {step}", dials=SHORT, seed=step)["id"])
        elif act == "read":  # Its caller leaves at once, which stops it at some point of its work.
            server.send("POST", f"/api/answers/{earlier}/tally", json.dumps({"position": 0, "tokens": 8})).close()
            server.post("tally/stop")
        else:
            body = {"position": dice.randrange(4), "seed": step} if act == "branch" else {}
            reply = server.send("POST", f"/api/answers/{earlier}/{act}", json.dumps(body))
            assert reply.status in (200, 201, 409)
            if reply.status != 409:
                answers.append(server.finished(json.load(reply).get("id", earlier))["id"])

    server.post("clear")
    stored = [server.get(f"conversations/1/answers/{number}") for number in sorted(set(answers))]
    for identity, (folder, precision) in variants.items():
        with Server("--model", folder, "--precision", precision) as fresh:
            for answer in (answer for answer in stored if answer["model"]["identity"] == identity):
                scored = fresh.post("score", ids=answer["prompt_ids"] + ids_of(answer))["tokens"][-answer["length"] :]
                assert [token["p"] for token in scored] == [token["p"] for token in answer["tokens"]]
                assert answer["model"]["precision"] == precision
    assert len(variants) > 2 and {answer["model"]["identity"] for answer in stored} <= variants.keys()
