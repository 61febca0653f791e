"""`seeit sample` against transformers' processors, and against the formulas in float64 where it has none."""

import json

import numpy as np
import pytest
import torch
import transformers
from fixtures.models import PROSE, reference_scores
from fixtures.program import flags_for, refusal, seeit
from tokenizers import Tokenizer

TEMPERATURES = [0.4, 1.0, 1.7]

PROCESSORS = {
    "repeat_penalty": transformers.RepetitionPenaltyLogitsProcessor,
    "temperature": transformers.TemperatureLogitsWarper,
    "top_k": transformers.TopKLogitsWarper,
    "top_p": transformers.TopPLogitsWarper,
    "min_p": transformers.MinPLogitsWarper,
    "typical_p": transformers.TypicalLogitsWarper,
    "epsilon": transformers.EpsilonLogitsWarper,
    "eta": transformers.EtaLogitsWarper,
}
ORDERS = {
    "transformers": "repeat_penalty temperature top_k top_p min_p typical_p epsilon eta",
    "wall": "repeat_penalty top_k typical_p top_p min_p epsilon eta temperature",
    "vllm": "repeat_penalty temperature min_p top_k top_p",
    "ollama": "repeat_penalty top_k temperature top_p min_p",
}


class Scores:
    def __init__(self, values, path):
        self.values = np.asarray(values, np.float32).astype(np.float64)
        self.path = path
        path.write_text(json.dumps(self.values.tolist()))
        best = np.argsort(-self.values)[:6].tolist()
        self.history = [best[0], *range(70), best[1], best[2], best[1], best[4]]

    def sample(self, dials, *flags):
        history = ",".join(map(str, self.history))
        return seeit("sample", "--scores", self.path, "--history", history, *flags_for(dials), *flags)

    def assert_odds(self, expected_scores, dials, *flags):
        result = self.sample(dials, *flags)
        ours = np.zeros(len(self.values))
        for survivor in result["odds"]:
            ours[survivor["id"]] = survivor["p"]
        kept = np.isfinite(expected_scores).sum()
        assert result["stages"][-1]["kept"] == len(result["odds"]) == pytest.approx(kept, rel=1e-3)
        assert np.abs(ours - softmax(expected_scores)).sum() < 1e-4


def softmax(scores):
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


@pytest.fixture(scope="module", params=["random", "gpt2", "smol"])
def scores(request, tmp_path_factory):
    if request.param == "random":
        values = np.random.default_rng(1).normal(0, 2.5, 2000)
    else:
        folder = request.getfixturevalue(request.param)
        values = reference_scores(folder, Tokenizer.from_file(str(folder / "tokenizer.json")).encode(PROSE).ids[:12])[
            -1
        ]
    return Scores(values, tmp_path_factory.mktemp("scores") / "scores.json")


def processed(scores, dials, order):
    history = scores.history if order in ("transformers", "vllm") else scores.history[-64:]
    values = torch.tensor(scores.values)[None]
    for name in ORDERS[order].split():
        if name in dials:
            values = PROCESSORS[name](dials[name])(torch.tensor([history]), values)
    return values[0].numpy()


@pytest.mark.parametrize(
    "dial",
    [
        {},
        {"repeat_penalty": 1.3},
        {"top_k": 40},
        {"top_p": 0.9},
        {"min_p": 0.03},
        {"typical_p": 0.6},
        {"epsilon": 0.002},
        {"eta": 0.002},
    ],
    ids=str,
)
def test_each_stage_matches_transformers(scores, dial):
    for temperature in TEMPERATURES:
        dials = dial | {"temperature": temperature}
        scores.assert_odds(processed(scores, dials, "transformers"), dials | {"order": "transformers"})


@pytest.mark.parametrize("order", ORDERS)
def test_chains_match_transformers_in_each_order(scores, order):
    chain = {
        "repeat_penalty": 1.02,
        "top_k": 200,
        "top_p": 0.93,
        "min_p": 0.01,
        "typical_p": 0.95,
        "epsilon": 3e-4,
        "eta": 9e-4,
    }
    for temperature in TEMPERATURES:
        dials = {name: value for name, value in chain.items() if name in ORDERS[order].split()} | {
            "temperature": temperature
        }
        scores.assert_odds(processed(scores, dials, order), dials | {"order": order})


def top_a(values, a):
    odds = softmax(values)
    return np.where(odds >= a * odds.max() ** 2, values, -np.inf)


def tail_free(values, z):
    ranked = np.sort(values[np.isfinite(values)])[::-1]
    bends = np.abs(np.diff(softmax(ranked), 2))
    kept = max(1, np.argmax(np.cumsum(bends / bends.sum()) > z))
    return np.where(values >= ranked[kept - 1], values, -np.inf)


def smoothed(values, factor, curve):
    gaps = np.where(np.isfinite(values), values - values.max(), 0)
    return np.where(
        np.isfinite(values), -factor * (3 - curve) / 2 * gaps**2 + factor * (curve - 1) / 2 * gaps**3, -np.inf
    )


@pytest.mark.parametrize("temperature", TEMPERATURES)
def test_the_other_stages_match_their_formulas(scores, temperature):
    first = {"temperature": temperature, "order": "transformers"}
    values = scores.values / temperature
    scores.assert_odds(top_a(values, 0.2), first | {"top_a": 0.2})
    scores.assert_odds(tail_free(values, 0.95), first | {"tail_free": 0.95})
    for curve in (1, 2.5):
        scores.assert_odds(smoothed(values, 0.3, curve), first | {"smoothing_factor": 0.3, "smoothing_curve": curve})

    favourite, second = np.argsort(-scores.values)[:2]
    steered = scores.values.copy()
    steered[favourite], steered[second], steered[7] = -np.inf, steered[second] - 0.5, steered[7] + 9
    steering = ["--ban", favourite, "--logit-bias", f"{second}-0.5", "--logit-bias", "7+9"]
    scores.assert_odds(steered / temperature, first, *steering)
    chained = smoothed(top_a(tail_free(steered, 0.99), 0.1) / temperature, 0.4, 1)
    scores.assert_odds(
        chained, {"temperature": temperature, "tail_free": 0.99, "top_a": 0.1, "smoothing_factor": 0.4}, *steering
    )


def test_vllm_counts_only_the_answer(scores):
    counts = np.bincount(scores.history[71:], minlength=len(scores.values))
    dials = {"frequency_penalty": 0.4, "presence_penalty": 0.3, "order": "vllm", "prompt_length": 71}
    scores.assert_odds(scores.values - 0.4 * counts - 0.3 * (counts > 0), dials)


def test_cfg_matches_its_formula(scores, tmp_path):
    negative = Scores(
        scores.values + np.random.default_rng(2).normal(3, 1, len(scores.values)), tmp_path / "negative.json"
    )
    positive_log, negative_log = np.log(softmax(scores.values)), np.log(softmax(negative.values))
    for temperature in TEMPERATURES:
        dials = {"cfg_scale": 1.8, "temperature": temperature, "negative_scores": negative.path}
        scores.assert_odds((negative_log + 1.8 * (positive_log - negative_log)) / temperature, dials)


def test_masked_scores_as_python_saves_them(tmp_path):
    path = tmp_path / "scores.json"
    path.write_text(json.dumps([0, -np.inf, 0]))
    assert seeit("sample", "--scores", path)["odds"] == [{"id": 0, "p": 0.5}, {"id": 2, "p": 0.5}]


def test_only_transformers_and_vllm_keep_ties_with_the_last(tmp_path):
    scores = Scores([3, 1, 1, 1, 0, 0], tmp_path / "scores.json")
    kept = {}
    for order in ORDERS:
        kept[order] = [
            survivor["id"]
            for survivor in seeit("sample", "--scores", scores.path, "--top-k", 2, "--order", order)["odds"]
        ]
    assert kept == {"wall": [0, 1], "ollama": [0, 1], "transformers": [0, 1, 2, 3], "vllm": [0, 1, 2, 3]}


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("[]", [], "JSON array"),
        ('[1, "2"]', [], "score of token 1"),
        ("[1, 2", [], "not valid JSON"),
        ("[null, null]", [], "Every token is banned"),
        ("[1, 2]", ["--ban", "0,1"], "Every token is banned"),
        ("[1, 2]", ["--ban", 2], "no token 2"),
        ("[1, 2]", ["--history", "0,5"], "token 5"),
        ("[1, 2]", ["--history", "a"], "--history takes a number"),
        ("[1, 2]", ["--temperature", -1], "temperature must be at least 0"),
        ("[1, 2]", ["--temperature", "nan"], "takes a number"),
        ("[1, 2]", ["--top-p", 1.5], "top_p must be"),
        ("[1, 2]", ["--top-k", 2.5], "whole number"),
        ("[1, 2]", ["--repeat-penalty", 0], "above 0"),
        ("[1, 2]", ["--order", "kobold"], "order must be"),
        ("[1, 2]", ["--samplers", "temperature", "--top-k", 1], "leaves it out"),
        ("[1, 2]", ["--cfg-scale", 2], "--negative-scores"),
        ("[1, 2]", ["--seed", -5], "seed must be"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, content, flags, cause):
    (tmp_path / "scores.json").write_text(content)
    assert cause in refusal("sample", "--scores", tmp_path / "scores.json", *flags)
