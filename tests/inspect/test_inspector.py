import math

import pytest
import torch
from fixtures.models import reference_scores
from fixtures.program import Server, ids_of

STORY = "Write a long story about a lighthouse."


@pytest.fixture(scope="module")
def exact(smol):
    with Server("--model", smol, "--precision", "full") as server:
        yield server


def guess(funnel, token_id):
    return next(row for row in funnel["guesses"] if row["id"] == token_id)


def tally(server, answer, **body):
    number = server.post(f"answers/{answer['id']}/tally", position=0, seed=1, **body)["tally"]
    return next(event for event in server.events() if event.get("tally") == number and event["finished"])


@pytest.mark.parametrize(
    "dials",
    [
        {"repeat_penalty": 1.3, "top_k": 5},
        {"temperature": 1.1, "mirostat": 1, "mirostat_tau": 3},
        {"temperature": 1.1, "mirostat": 2, "mirostat_eta": 0.5},
        {"temperature": 1, "xtc_probability": 0.5, "xtc_threshold": 0.05, "min_p": 0.02},
        {"temperature": 0.9, "cfg_scale": 1.5, "cfg_negative_prompt": "Be dull.", "dry_multiplier": 1, "top_p": 0.9},
    ],
    ids=str,
)
def test_a_past_funnel_is_the_one_that_was_used(wall, dials):
    answer = wall.ask(STORY, dials=dials | {"max_tokens": 24}, seed=7)
    assert wall.ask(STORY, dials=dials | {"max_tokens": 24}, seed=7)["tokens"] == answer["tokens"]
    # A branch under other dials shares the first 12 tokens, and their funnels with them.
    branch = wall.branch(answer, 12, dials={"temperature": 2, "top_k": 3, "max_tokens": 6}, seed=8)
    for of in (answer, branch):
        for position, token in enumerate(of["tokens"]):
            funnel = wall.inspect(of, position)
            assert (funnel["pick"], funnel["as_written"], funnel["matches_stored"]) == (token["id"], True, True)
            for stored in [token, *token["top"]]:
                row = guess(funnel, stored["id"])
                assert (row["p"], row["p_after"]) == (stored["p"], stored["p_after"])
            if dice := funnel["dice"]:
                assert dice["pick_start"] <= dice["roll"] < dice["pick_end"]


def test_other_dials_and_search_match_transformers(exact, smol):
    answer = exact.ask("What is the capital of France?", dials={"max_tokens": 6})
    scores = reference_scores(smol, answer["prompt_ids"] + ids_of(answer)[:5])[-1]
    funnel = exact.inspect(answer, 5, dials={"temperature": 2, "top_k": 3}, search="banana")
    assert not funnel["as_written"]
    assert [(stage["name"], stage["kept"]) for stage in funnel["stages"]] == [("top_k", 3), ("temperature", 3)]
    assert [row["p_after"] for row in funnel["guesses"][:3]] == pytest.approx(
        (scores.topk(3).values / 2).softmax(0).tolist(), abs=1e-3
    )
    assert [row["cut_by"] for row in funnel["guesses"][2:4]] == [None, "top_k"]

    found = funnel["found"][0]
    assert (found["text"], found["cut_by"]) == (" banana", "top_k")
    assert found["rank"] == pytest.approx((scores >= scores[found["id"]]).sum().item(), rel=0.002)
    assert "".join(exact.inspect(answer, 5, search="Zzyzxville")["found"][0]["spelling"]) == " Zzyzxville"
    assert exact.get(f"answers/{answer['id']}") == answer


def test_turning_cfg_on_afterwards_runs_the_second_pass(wall):
    dials = {"temperature": 1, "cfg_scale": 2, "cfg_negative_prompt": "Be dull.", "max_tokens": 1}
    guided = wall.ask(STORY, dials=dials, seed=1)["tokens"][0]
    what_if = wall.inspect(wall.ask(STORY, dials={"max_tokens": 1}, seed=1), 0, dials=dials)
    assert guess(what_if, guided["id"])["p_after"] == guided["p_after"] != guided["p"]


def test_penalties_name_the_text_that_they_charge_for(wall):
    typed = wall.branch(
        wall.ask("Count.", dials={"max_tokens": 1}), 0, text="one two red fish and two red fish", goes_on=False
    )
    funnel = wall.inspect(typed, 7, dials={"presence_penalty": 0.5, "dry_multiplier": 2})
    penalty, dry = guess(funnel, typed["tokens"][7]["id"])["charges"]
    assert (penalty["stage"], penalty["amount"], penalty["text"], penalty["begin"]) == (
        "penalties",
        pytest.approx(0.5),
        " fish",
        3,
    )
    assert (dry["stage"], dry["amount"], dry["text"], dry["count"]) == ("dry", pytest.approx(2), " two red fish", 2)


def test_the_odds_of_a_typed_answer_match_transformers(exact, smol):
    asked = exact.ask("What is the capital of France?", dials={"max_tokens": 1})
    typed = exact.branch(asked, 0, text="It is Lyon, of course.", ends=True, dials={"temperature": 0.7})
    ids = ids_of(typed)
    assert typed["tokens"][-1]["text"] == "<|im_end|>"
    scores = reference_scores(smol, typed["prompt_ids"] + ids)[-len(ids) - 1 : -1]
    for name, temperature in (("log10_p", 1), ("log10_p_after", 0.7)):
        expected = (scores / temperature).log_softmax(-1)[torch.arange(len(ids)), ids].sum().item() / math.log(10)
        assert typed["summary"][name] == pytest.approx(expected, abs=0.005)
    greedy = exact.branch(asked, 0, text="The capital of Spain", goes_on=False)["summary"]
    assert (greedy["log10_p_after"], greedy["first_cut"]) == (None, 3)


def test_explore_gives_each_paths_odds(exact, smol):
    answer = exact.ask(STORY, dials={"max_tokens": 1})
    nodes = exact.post(f"answers/{answer['id']}/explore", position=0, rounds=3)["nodes"]
    for node in (nodes[0], nodes[len(nodes) // 2], nodes[-1]):
        path = [node]
        while path[0]["parent"] is not None:
            path.insert(0, nodes[path[0]["parent"]])
        ids = [step["id"] for step in path]
        odds = reference_scores(smol, answer["prompt_ids"] + ids)[-len(ids) - 1 : -1].softmax(-1)
        assert node["p_path"] == pytest.approx(odds[torch.arange(len(ids)), ids].prod().item(), rel=0.01)
    assert len(path) > 2


@pytest.mark.parametrize("tokens", [1, 3])
def test_200_samples_are_grouped_and_fit_their_odds(wall, tokens):
    dials = {"temperature": 1, "top_k": 2, "xtc_probability": 0.3, "max_tokens": tokens}
    answer = wall.ask(STORY, dials=dials, seed=1)
    result = tally(wall, answer, tokens=tokens)
    outcomes = result["groups"] + result["rest"]["examples"]
    assert sum(group["count"] for group in outcomes) == result["done"] == 200
    assert sum(group["count"] for group in result["rest"]["examples"]) == result["rest"]["count"]
    assert result["distinct"] > 1
    for group in [*outcomes, result["rest"]]:
        assert abs(group["count"] - 200 * group["p"]) <= 4 * math.sqrt(200 * group["p"] * (1 - group["p"])) + 1
    first_sample = next(group for group in outcomes if group["ids"] == ids_of(answer))
    assert first_sample["p"] == pytest.approx(10 ** answer["summary"]["log10_p_after"])


def test_a_tally_can_be_stopped(wall):
    answer = wall.ask(STORY, dials={"temperature": 1, "max_tokens": 1})
    wall.post(f"answers/{answer['id']}/tally", position=0, tokens=64)
    wall.post("tally/stop")
    assert next(event for event in wall.events() if event.get("finished"))["done"] < 200
