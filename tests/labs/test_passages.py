"""Labs 3, 4 and 5."""

import pytest
from fixtures.models import reference_scores
from tokenizers import Tokenizer

LEAD_IN = "Lyon is big. Nice is sunny. Marseille is old. The capital of France is"
WILD = {"temperature": 2, "top_k": 8, "order": "transformers"}


@pytest.fixture
def encode(smol):
    return lambda text: Tokenizer.from_file(str(smol / "tokenizer.json")).encode(text).ids


def test_any_path_goes_on_even_past_an_end_token(wall, smol, encode):
    picked = encode(" Lyon.<|im_end|> Hello")
    reply = wall.post("labs/next", text=LEAD_IN, picked=picked, settings=[{}])
    odds = reference_scores(smol, encode(LEAD_IN) + picked).softmax(-1)[-len(picked) - 1 :]
    assert [token["p"] for token in reply["picked"]] == pytest.approx(
        [odds[at, id].item() for at, id in enumerate(picked)], abs=0.03
    )
    assert reply["funnels"][0]["pick"] == odds[-1].argmax()


def test_wrong_cities_really_come_up_and_a_piece_of_a_name_is_judged_by_the_whole(wall, smol, encode):
    drawn = wall.post(
        "labs/draw", text=LEAD_IN, dials=WILD, seed=1, right=["paris"], wrong=["Marseille", " Lyon", "Nice"]
    )
    best = reference_scores(smol, encode(LEAD_IN))[-1].topk(8)
    expected = dict(zip(best.indices.tolist(), (best.values / 2).softmax(-1).tolist(), strict=True))
    verdicts = {group["text"]: group["verdict"] for group in drawn["groups"]}
    assert [verdicts[text] for text in (" Paris", " Mar", " Lyon", " the")] == ["right", "wrong", "wrong", "junk"]
    for group in drawn["groups"]:
        p = expected[group["id"]]
        assert abs(group["count"] - 200 * p) < 4 * (200 * p * (1 - p)) ** 0.5
    assert sum(drawn["totals"].values()) == 200
    assert min(drawn["totals"]["right"], drawn["totals"]["wrong"]) > 30


def test_a_prefill_passes_every_token_and_a_decode_only_the_newest(wall, encode):
    prompt = encode(LEAD_IN)
    for _ in range(2):  # The second time, the KV cache has it all.
        prefill = wall.post("labs/step", text=LEAD_IN)
        assert ([token["id"] for token in prefill["passed"]], prefill["cached"]) == (prompt, 0)
    decode = wall.post("labs/step", text=LEAD_IN, picked=[prefill["token"]["id"]])
    assert ([token["text"] for token in decode["passed"]], decode["cached"]) == ([" Paris"], len(prompt))
    # 30 layers, 3 KV heads, and a key and a value of 64 16-bit numbers with a 32-bit scale.
    assert decode["cache_bytes"] - prefill["cache_bytes"] == 30 * 3 * 2 * (64 * 2 + 4)
    assert decode["weight_bytes_read"] == prefill["weight_bytes_read"] == wall.get("model")["model"]["weight_bytes"]
