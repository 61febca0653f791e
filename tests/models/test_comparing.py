"""The server compares models by itself, and ends on the model that it began with."""

import pytest
from fixtures.models import save_tiny
from fixtures.program import Server


@pytest.fixture
def other(tmp_path):
    return save_tiny(tmp_path / "other", "llama", spread=0.3)


def start(server, models, **dials):
    turns = [
        {"model": str(model), "dials": dials, "aside": {"kind": "models", "group": 1, "column": column, "label": ""}}
        for column, model in enumerate(models)
    ]
    server.post("compare", question="Hello", turns=turns)


def comparison(server, is_wanted):
    return next(event for event in server.events() if event["type"] == "compare" and is_wanted(event))


def test_with_no_caller_left_each_model_answers_and_the_first_comes_back_at_its_precision(tiny, other, tmp_path):
    with Server("--model", tiny, "--precision", "int4") as server:
        before = server.get("model")["model"]
        start(server, [other, tmp_path / "missing", tiny], max_tokens=3)
        ours, theirs, missing = comparison(server, lambda event: not event["running"])["turns"]
        assert [server.get(f"answers/{turn['answer']}")["model"]["name"] for turn in (ours, theirs)] == [
            "tiny",
            "other",
        ]
        assert "missing" in missing["error"]
        assert server.get("model")["model"] == before


def test_stop_on_another_model_puts_the_first_back(tiny, smol):
    with Server("--model", tiny) as server:
        before = server.get("model")["model"]
        start(server, [smol, tiny], max_tokens=2000, temperature=1, banned_tokens=[0, 2])
        answer = comparison(server, lambda event: event["turns"][1]["answer"])["turns"][1]["answer"]
        server.post("compare/stop")
        assert comparison(server, lambda event: not event["running"])["stopped"]
        assert (server.get(f"answers/{answer}")["stop"], server.get("model")["model"]) == ("stopped", before)


@pytest.mark.parametrize(
    ("turns", "complaint"),
    [([], "1 to 16"), ([{"model": "a"}], '"aside"'), ([{"model": "a", "book": {}}], '"book"'), ([{}], '"model"')],
)
def test_a_bad_plan_is_refused_by_name(wall, turns, complaint):
    assert complaint in wall.post("compare", 400, question="Hi", turns=turns)["error"]


def test_using_a_model_waits_for_it_and_gives_the_reason_if_it_fails(tiny, other, tmp_path):
    with Server("--model", tiny) as server:
        assert server.post("model/use", name=str(other))["model"]["name"] == "other"
        assert "missing" in server.post("model/use", 400, name=str(tmp_path / "missing"))["error"]
        assert server.post("model/use", name=str(other), precision="full")["model"]["precision"] == "full"
