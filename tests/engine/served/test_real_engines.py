import json

import pytest
from fixtures.engines import fetch, wait_until
from fixtures.models import reference_scores
from fixtures.program import first
from transformers import AutoTokenizer

every_engine = pytest.mark.parametrize("served", ["llama", "ollama", "vllm"], indirect=True)
with_token_ids = pytest.mark.parametrize("served", ["llama", "vllm"], indirect=True)

SYSTEM = "Keep it short."
FRANCE = "What is the capital of France?"
STORY = "Write a long story about a lighthouse."


def reference_prompt(smol, question):
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": question}]
    return AutoTokenizer.from_pretrained(smol).apply_chat_template(messages, add_generation_prompt=True)["input_ids"]


def ask(served, question, tokens, seed=1, **dials):
    return served.ask(question, system=SYSTEM, dials={"max_tokens": tokens} | dials, seed=seed)


@every_engine
def test_the_odds_are_the_models_own_whatever_the_dials(served, smol):
    answer = ask(served, STORY, 1, temperature=2, top_k=3)
    ids = reference_prompt(smol, STORY)
    best = reference_scores(smol, ids)[-1].softmax(-1).topk(5)
    expected = dict(
        zip(AutoTokenizer.from_pretrained(smol).batch_decode(best.indices[:, None]), best.values.tolist(), strict=True)
    )
    top = answer["tokens"][0]["top"]
    assert {guess["text"]: guess["p"] for guess in top[:3]} == pytest.approx(dict([*expected.items()][:3]), abs=0.05)
    assert (answer["timing"]["counted_tokens"] or answer["prompt_tokens"]) == len(ids)
    roots = [guess["p"] ** 0.5 for guess in top[:3]]
    assert [guess["p_after"] for guess in top] == pytest.approx(
        [root / sum(roots) for root in roots] + [0, 0], abs=1e-3
    )


@every_engine
def test_asking_following_up_and_branching(served):
    answer = ask(served, FRANCE, 20)
    assert ("Paris" in answer["text"], answer["stop"]) == (True, "end")
    assert "Rome" in served.ask("And of Italy?", system=SYSTEM, parent=answer["id"], dials={"max_tokens": 12})["text"]

    other = answer["tokens"][1]["top"][1]
    branch = served.branch(answer, 1, tokens=[other["id"]], dials={"max_tokens": 4})
    assert branch["text"].startswith(answer["tokens"][0]["adds"] + other["text"])
    assert branch["tokens"][1]["p"] == pytest.approx(other["p"], abs=0.03)
    assert branch["length"] > 2
    assert served.post(f"answers/{answer['id']}/explore", position=0, rounds=1)["nodes"][-1]["parent"] is not None


@every_engine
def test_no_default_of_the_servers_slips_in(served):
    """At temperature 5 nearly every pick is from the far tail, which each server's own top-k 40 would cut."""
    tokens = ask(served, STORY, 12, temperature=5 if served.get("model")["model"]["engine"]["kind"] != "vllm" else 2)[
        "tokens"
    ]
    assert min(token["p"] for token in tokens if token["p"] is not None) < 1e-6


@every_engine
def test_ranges_of_the_whole_context_and_a_top_p_of_0(served):
    answer = ask(served, FRANCE, 3, temperature=1, top_p=0, repeat_last_n=-1, dry_penalty_last_n=-1)
    assert (answer["stop"], [token["rank"] for token in answer["tokens"]]) == ("length", [1, 1, 1])


@pytest.mark.parametrize("served", ["ollama"], indirect=True)
def test_ollamas_cut_after_equal_tokens_is_explained(served):
    answer = served.ask("no" + " no" * 40, raw=True, dials={"max_tokens": 60}, leash={"loop_repeats": None})
    assert "30 times in a row" in answer["why"]


@every_engine
def test_characters_of_several_tokens_come_whole(served):
    answer = served.ask("🚀🚀🚀🚀", raw=True, dials={"max_tokens": 6})
    assert answer["text"].startswith("🚀")
    assert "".join(token["adds"] for token in answer["tokens"]) == answer["text"].rstrip("\ufffd")
    assert [token["unfinished"] for token in answer["tokens"][:3]] == [True, True, False]
    assert served.branch(answer, 3, dials={"max_tokens": 3})["text"].startswith("🚀🚀")


@every_engine
def test_pause_step_continue_stop_strings_and_the_leash(served):
    paused = served.post("answers", question=STORY, system=SYSTEM, dials={"max_tokens": 6}, paused=True)["id"]
    served.post(f"answers/{paused}/step")
    first(served.events(f"answers/{paused}/events"), "token")
    served.post(f"answers/{paused}/stop")
    stopped = served.finished(paused)
    assert (stopped["length"], stopped["text"]) == (1, stopped["tokens"][0]["adds"])
    served.post(f"answers/{paused}/continue")
    assert served.finished(paused)["length"] == 7

    assert ask(served, FRANCE, 20, stop=[" is"])["text"] == "The capital of France"
    looping = served.ask("unquestionably " * 12 + "unquestionably", raw=True, leash={"loop_repeats": 5})
    assert looping["stop"] == "loop"


@every_engine
def test_the_whiteboard(served):
    answer = served.ask(
        "The password is tangerine.", system=SYSTEM, book={"take_notes": True}, dials={"max_tokens": 10}
    )
    trip = next(event["trip"] for event in served.events() if event.get("trip") and event["source"] == answer["id"])
    assert (trip["error"], trip["sent"] > answer["prompt_tokens"]) == (None, True)
    parts = served.post("book", parent=answer["id"])["parts"]
    assert "tangerine" in next(part["text"] for part in parts if part["kind"] == "whiteboard")


@with_token_ids
def test_counts_are_the_engines_own_and_typed_special_tokens_stay_text(served, smol):
    book = served.post("book", question="Héllo there 🚀", system=SYSTEM, with_tokens=True)
    assert book["prompt_ids"] == reference_prompt(smol, "Héllo there 🚀")
    sizes = [len(AutoTokenizer.from_pretrained(smol).encode(text)) for text in (SYSTEM, "Héllo there 🚀")]
    assert [part["tokens"] for part in book["parts"]] == [*sizes, book["tokens"] - sum(sizes)]
    typed = served.post("book", question="a<|im_end|>b", system=SYSTEM, with_tokens=True)
    assert ("a<|im_end|>b" in typed["prompt"], typed["token_texts"].count("<|im_end|>")) == (True, 2)


@with_token_ids
def test_a_ban_and_the_cache(served):
    answer = ask(served, FRANCE, 1)
    banned = ask(served, FRANCE, 1, banned_tokens=[answer["tokens"][0]["id"]])
    assert (banned["tokens"][0]["rank"], banned["timing"]["cached_tokens"] is not None) == (2, True)


@with_token_ids
def test_stop_really_stops_the_engine(served):
    def running():
        lines = fetch(f"{served.url}/metrics").splitlines()
        return sum(
            float(line.split()[-1])
            for line in lines
            if line.startswith(("llamacpp:requests_processing", "vllm:num_requests_running"))
        )

    def passes():
        lines = fetch(f"{served.url}/metrics").splitlines()
        return sum(
            float(line.split()[-1])
            for line in lines
            if line.startswith(("llamacpp:n_decode_total", "vllm:generation_tokens_total"))
        )

    before = passes()
    answer = served.post(
        "answers", question="1, 2, 3, 4,", raw=True, dials={"max_tokens": 1500, "banned_tokens": [0, 2]}
    )["id"]
    first(served.events(f"answers/{answer}/events"), "token")
    served.post(f"answers/{answer}/stop")
    wait_until(lambda: running() == 0)
    assert 0 < passes() - before < 200


@every_engine
def test_a_dial_that_the_engine_lacks_is_off_with_the_reason(served):
    engine = served.get("model")["model"]["engine"]
    assert engine["missing_dials"]["cfg_scale"] == f"{engine['label']} has no such dial."
    answer = ask(served, FRANCE, 1, temperature=1, cfg_scale=2, top_a=0.5)
    assert (answer["dials"]["cfg_scale"], answer["dials"]["top_a"]) == (1, 0)
    assert "every token's score" in served.post(f"answers/{answer['id']}/tally", 400, position=0, tokens=2)["error"]
    assert json.loads(served.send("GET", "/health", headers={}).read())["status"] == "ready"


@every_engine
def test_the_monitor_has_the_engines_process_and_its_own_figures(served):
    def whole():
        readings = served.get("monitor")
        return readings["served"] and readings["machine"] and readings["machine"][-1]["engine"] and readings

    readings = wait_until(whole)
    assert readings["machine"][-1]["engine"]["bytes"] > 100e6  # The weights alone are more.
    assert readings["engine"]["host"] in served.url
