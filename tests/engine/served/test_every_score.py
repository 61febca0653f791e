"""The whole funnel on scores fetched from llama-server, against that server's own sampler."""

import json
import random

import pytest
from fixtures.engines import fetch
from fixtures.models import reference_scores
from fixtures.program import ids_of
from fixtures.roleplay import chat, message, upload
from transformers import AutoTokenizer

pytestmark = [pytest.mark.large, pytest.mark.parametrize("served", ["llama"], indirect=True)]

TEXT = "The cat sat on the mat, and the dog sat on the log. She said: the cat sat on the mat, and the dog"
STAGES = ["penalties", "dry", "top_n_sigma", "top_k", "typ_p", "top_p", "min_p", "xtc", "temperature"]
LISTED = 100


def written(served, tokens=12, **dials):
    answer = served.ask(TEXT, raw=True, dials={"max_tokens": tokens, "banned_tokens": [0, 2]} | dials, seed=3)
    return answer, json.loads(fetch(f"{served.url}/tokenize", {"content": TEXT}))["tokens"] + ids_of(answer)


def whole(served, answer, position, **body):
    return served.inspect(answer, position, whole=True, **body)


def a_mix(dice):
    def maybe(value, off):
        return value if dice.random() < 0.5 else off

    return {
        "temperature": round(dice.uniform(0.3, 2), 2),
        "top_k": dice.choice([5, 20, 40, LISTED]),
        "top_p": maybe(round(dice.uniform(0.5, 0.99), 2), 1),
        "min_p": maybe(round(dice.uniform(0.01, 0.2), 2), 0),
        "typical_p": maybe(round(dice.uniform(0.6, 0.99), 2), 1),
        "repeat_penalty": round(dice.uniform(1.02, 1.6), 2),
        "repeat_last_n": dice.choice([8, 64, 2048]),
        "frequency_penalty": maybe(round(dice.uniform(0, 1), 2), 0),
        "presence_penalty": maybe(round(dice.uniform(0, 1), 2), 0),
        "dry_multiplier": maybe(round(dice.uniform(0.2, 1.5), 2), 0),
        "dry_base": round(dice.uniform(1.1, 2), 2),
        "dry_allowed_length": dice.randint(1, 3),
        "dry_penalty_last_n": 2048,
        "xtc_probability": dice.choice([0, 0, 1]),
        "xtc_threshold": round(dice.uniform(0.05, 0.3), 2),
    }


def servers_survivors(served, prompt, dials):
    body = {"prompt": prompt, "n_predict": 1, "n_probs": LISTED, "post_sampling_probs": True, "samplers": STAGES}
    reply = json.loads(fetch(f"{served.url}/completion", body | dials))
    return {guess["id"]: guess["prob"] for guess in reply["completion_probabilities"][0]["top_probs"]}


def test_200_mixes_of_dials_leave_the_servers_own_survivors_and_odds(served):
    answer, ids = written(served, temperature=1.2, top_k=20)
    dice = random.Random(1)
    errors = []
    for position in (0, 3, 7, 11):
        for _ in range(50):
            dials = a_mix(dice)
            funnel = whole(served, answer, position, dials=dials)
            theirs = servers_survivors(served, ids[: len(ids) - answer["length"] + position], dials)
            assert funnel["stages"][-1]["kept"] == len(theirs), dials
            ours = {guess["id"]: guess["p_after"] for guess in funnel["guesses"]}
            assert [token for token, p in ours.items() if p > 0] == [token for token in ours if token in theirs], dials
            errors += [abs(p - theirs.get(token, 0)) for token, p in ours.items()]
    print(f"Largest difference in odds: {max(errors):.6f}")
    assert max(errors) < 0.001


def test_scores_are_the_models_own_and_not_only_log_odds(served, smol):
    answer, ids = written(served, 2)
    expected = reference_scores(smol, ids[:-1])[-1]
    guesses = whole(served, answer, 1)["guesses"]
    # The server's weights have 8 bits. Log-odds would be off by more than 10.
    assert [guess["score"] for guess in guesses] == pytest.approx([expected[g["id"]].item() for g in guesses], abs=1)


def test_any_token_can_be_found_special_ones_too(served, smol):
    answer, _ = written(served, 1)
    tokenizer = AutoTokenizer.from_pretrained(smol)
    found = whole(served, answer, 0, search="lightho")["found"]
    assert tokenizer.encode(" lighthouse")[0] in [guess["id"] for guess in found]
    assert whole(served, answer, 0, search="#5")["found"][0]["text"] == tokenizer.decode([5])


def test_no_roll_is_shown_and_xtc_has_both_outcomes(served):
    answer, _ = written(served, 1, temperature=1, xtc_probability=0.5, xtc_threshold=0.01)
    cuts, spares = (whole(served, answer, 0, xtc_cuts=choice) for choice in (True, False))
    assert (cuts["dice"], cuts["pick"], cuts["as_written"]) == (None, ids_of(answer)[0], True)
    assert (cuts["served"]["rolled"], cuts["served"]["xtc_is_open"]) == (True, True)
    assert (cuts["guesses"][0]["cut_by"], spares["guesses"][0]["cut_by"]) == ("xtc", None)
    assert not any("value" in stage for stage in cuts["stages"] if stage["name"] == "xtc")


def test_a_dials_move_asks_nothing_and_the_cache_keeps_all_before_the_token(served):
    def passes():
        return next(
            line for line in fetch(f"{served.url}/metrics").splitlines() if line.startswith("llamacpp:n_decode")
        )

    answer, ids = written(served, 9)
    whole(served, answer, 6)
    before = passes()
    whole(served, answer, 6, dials={"temperature": 1, "repeat_penalty": 1.3, "top_p": 0.5})
    assert passes() == before
    going_on = json.loads(fetch(f"{served.url}/completion", {"prompt": ids, "n_predict": 1}))
    assert going_on["timings"]["prompt_n"] <= 9 - 6


def test_the_funnel_is_partial_unless_the_whole_is_asked_for(served):
    assert served.inspect(written(served, 1)[0], 0)["partial"]


def test_mirostat_is_refused_with_the_reason(served):
    answer, _ = written(served, 2, temperature=1, mirostat=2)
    refusal = served.post(f"answers/{answer['id']}/inspect", 400, position=1, whole=True)
    assert "Mirostat's running limit" in refusal["error"]


def test_leaving_the_system_prompt_out_gives_the_odds_of_the_chat_without_it(served, smol):
    question = {"role": "user", "content": "What is my dog called?"}
    book = {"parts": {"prefill": "Your dog is called"}}
    answer = served.ask(question["content"], system="My dog is called Biscuit.", book=book, dials={"max_tokens": 1})
    (system, *_) = served.post(f"answers/{answer['id']}/why", position=0)["pieces"]
    first = served.post(f"answers/{answer['id']}/why/edits", position=0, edits={system["id"]: ""})["first"]
    tokenizer = AutoTokenizer.from_pretrained(smol)
    chat = [{"role": "system", "content": ""}, question]
    text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True) + "Your dog is called"
    odds = reference_scores(smol, tokenizer.encode(text))[-1].softmax(-1)
    guesses = first["top_other"]
    assert [guess["p"] for guess in guesses] == pytest.approx([odds[g["id"]].item() for g in guesses], abs=0.05)
    assert first["p"] > 10 * first["p_other"]


def test_sample_and_the_labs(served):
    answer, _ = written(served, 1)
    number = served.post(f"answers/{answer['id']}/tally", position=0, dials={"temperature": 1, "top_k": 2})["tally"]
    tally = next(event for event in served.events() if event.get("tally") == number and event["finished"])
    assert (tally["done"], sum(group["p"] for group in tally["groups"])) == (200, pytest.approx(1))

    lab = served.post("labs/next", text="The capital of France is", settings=[{}])
    paris = next(guess for guess in lab["funnels"][0]["guesses"] if guess["text"] == " Paris")
    after = served.post("labs/next", text="The capital of France is", picked=[paris["id"]], settings=[{}])
    assert after["picked"][0]["p"] == pytest.approx(paris["p"], abs=0.03)
    # More different tokens come up than a server may be asked about at once.
    draws = served.post("labs/draw", text="The capital of France is", dials={"temperature": 2}, right=["Paris"], seed=1)
    assert (len(draws["groups"]) > 64, sum(draws["totals"].values())) == (True, 200)


def test_the_labs_go_on_from_a_piece_of_a_character(served, smol):
    text = "The parrot 🦜 and the parrot 🦜 and the parrot "
    pieces = AutoTokenizer.from_pretrained(smol).encode("🦜")
    assert len(pieces) > 1
    for count in range(1, len(pieces) + 1):
        lab = served.post("labs/next", text=text, picked=pieces[:count], settings=[{}])
        assert [token["id"] for token in lab["picked"]] == pieces[:count]


def test_a_piece_of_a_character_is_judged_by_the_whole_or_not_at_all(served, smol):
    text = "猫 猫 猫 猫 猫 猫 猫 猫猫猫猫猫"
    pieces = AutoTokenizer.from_pretrained(smol).encode("猫")
    assert len(pieces) > 1
    right = ["猫", "猫猫"]
    totals = served.post("labs/draw", text=text, dials={"logit_bias": {pieces[0]: 100}}, right=right, seed=1)["totals"]
    assert 200 in (totals["right"], totals["unjudged"])


def test_a_typed_character_may_have_several_tokens(served):
    answer = served.ask("The parrot 🦜 and the parrot 🦜 and the", raw=True, dials={"max_tokens": 2})
    assert served.branch(answer, 0, text=" parrot 🦜 and", ends=True)["text"] == " parrot 🦜 and"


def test_a_diagnosis_finds_the_taxes_and_the_idle_dial_that_the_server_itself_shows(served, smol):
    tokenizer = AutoTokenizer.from_pretrained(smol)
    dials = {"temperature": 1, "repeat_penalty": 1.5, "repeat_last_n": 64, "top_k": 50, "top_p": 0.999999}
    served.post("clear")
    answer, ids = written(served, 24, **dials)
    report, other = served.post(f"answers/{answer['id']}/diagnose", settings=[None, {"temperature": 0}])["settings"]
    assert {dial["name"]: dial["moved"] > 0 for dial in report["dials"] if dial["name"] in dials} == {
        "repeat_penalty": True,
        "top_k": True,
        "top_p": False,
    }
    taxed = next(finding for finding in report["findings"] if finding["kind"] == "taxed_small_word")
    for example in taxed["examples"]:
        prompt = ids[: len(ids) - answer["length"] + example["position"]]
        theirs = servers_survivors(served, prompt, dials | {"min_p": 0, "logit_bias": [[0, False], [2, False]]})
        assert example["p_after"] == pytest.approx(theirs.get(tokenizer.encode(example["text"])[0], 0), abs=0.02)
    impossible = next(finding for finding in other["findings"] if finding["kind"] == "impossible")
    assert impossible["count"] == pytest.approx(sum(token["rank"] != 1 for token in answer["tokens"]), abs=1)


def test_a_diagnosis_reads_an_imported_chat(served):
    said = chat(message("What is the capital of France?", True), message("The capital of France is Oboe."))
    served.post(f"conversations/{upload(served, said)['conversation']}/open")
    found = served.post("answers/1/diagnose", settings=[{"temperature": 1}])
    (far,) = (finding for finding in found["settings"][0]["findings"] if finding["kind"] == "far_tail")
    assert (found["other_writers"], far["examples"][0]["written"]) == (["Another model"], " O")
