import pytest
from fixtures.models import reference_scores
from fixtures.program import ids_of
from fixtures.roleplay import chat, message, upload

TOCK = {"play": {"character": "tock", "user": "Ann"}}


def diagnose(wall, answer, **body):
    return wall.post(f"answers/{answer['id']}/diagnose", **body)


def findings(setting):
    return {(finding["kind"], finding["stage"]): finding for finding in setting["findings"]}


def test_an_idle_dial_and_a_top_k_that_cuts_good_guesses(wall):
    # Top-k 2 leaves nothing for min-p 0.0001 or top-a 0.0001 to cut that matters.
    dials = {"temperature": 1, "top_k": 2, "min_p": 0.0001, "top_a": 0.0001, "max_tokens": 40}
    answer = wall.ask("Tell me a story.", dials=dials, seed=3)
    (setting,) = diagnose(wall, answer)["settings"]
    assert {dial["name"]: dial["moved"] > 0 for dial in setting["dials"]} == {
        "top_k": True,
        "min_p": False,
        "top_a": False,
    }
    good = [guess["p"] for token in answer["tokens"] for guess in token["top"][2:] if guess["p"] >= 0.05]
    cut = findings(setting)["cut", "top_k"]
    assert cut["count"] == len(good) > 0
    best = cut["examples"][0]
    assert best["p"] == max(good) == answer["tokens"][best["position"]]["top"][2]["p"]


def test_a_penalty_that_taxes_the_name_and_small_words(wall):
    dials = {"temperature": 1, "repeat_penalty": 1.8, "repeat_last_n": -1}
    answer = wall.ask(
        "Who are you?", book=TOCK, dials=dials, text="My name is Tock, and I am the keeper of the office."
    )
    found = findings(diagnose(wall, answer, book=TOCK)["settings"][0])
    assert "ock" in [example["text"] for example in found["taxed_name", None]["examples"]]
    small = found["taxed_small_word", None]["examples"]
    assert {" the", " of", " is"} & {example["text"] for example in small}
    assert all(example["p_after"] < example["p"] for example in small)


def test_picks_from_the_far_tail_could_not_happen_under_another_preset(wall):
    answer = wall.ask("Tell me a story.", dials={"temperature": 2, "max_tokens": 30}, seed=1)
    wall.post("clear")  # So that it is read from the store.
    wall.post(f"conversations/{wall.get('conversations')['conversations'][0]['id']}/open")
    written, other = diagnose(wall, answer, settings=[None, {"temperature": 1, "top_k": 5}])["settings"]
    assert findings(written)["far_tail", None]["count"] == sum(token["p"] < 0.002 for token in answer["tokens"]) > 5
    assert findings(other)["impossible", None]["count"] == sum(token["rank"] > 5 for token in answer["tokens"])
    assert (written["median_survivors"], other["median_survivors"]) == (49_152, 5)


def test_an_imported_chat_is_scored_by_another_model_and_its_phrases_are_found(wall, smol):
    lines = [
        "A shiver runs down her spine.",
        "She waits. A shiver runs down her spine!",
        "So a shiver runs down HER spine, zzq.",
    ]
    file = upload(
        wall,
        chat(*[line for text in lines for line in (message("Go on.", True), message(text, extra={"model": "big"}))]),
    )
    newest = wall.post(f"conversations/{file['conversation']}/open")["newest"]
    diagnosis = diagnose(wall, {"id": newest}, settings=[{"temperature": 1}], tokens=1)
    assert (diagnosis["other_writers"], diagnosis["answers"]) == (["big"], 1)
    assert diagnosis["phrases"] == [{"text": "A shiver runs down her spine", "count": 3, "answers": [1, 2, 3]}]

    scored = wall.ask("Go on.", parent=2, text=lines[2])
    odds = reference_scores(smol, scored["prompt_ids"] + ids_of(scored)).softmax(-1)[len(scored["prompt_ids"]) - 1 :]
    rarest = min(odds[position, id].item() for position, id in enumerate(ids_of(scored)[:-1]))
    example = findings(diagnosis["settings"][0])["far_tail", None]["examples"][0]
    assert (example["p"], example["position"]) == (pytest.approx(rarest, rel=0.5), None)


def test_a_guess_that_a_penalty_sank_is_not_blamed_on_the_cut_after_it(wall):
    dials = {"temperature": 1, "presence_penalty": 50, "repeat_last_n": -1, "top_k": 1000}
    answer = wall.ask("Repeat this: the red fox ran.", dials=dials, text="the red fox ran. the red fox ran.")
    assert any(token["top"][0]["p"] > 0.5 and token["top"][0]["p_after"] == 0 for token in answer["tokens"])
    assert ("cut", "top_k") not in findings(diagnose(wall, answer)["settings"][0])


def test_a_dial_that_is_blamed_for_a_cut_is_never_called_idle(wall):
    # Min-p 1 would cut all that top-p cuts, so the final odds are the same without top-p.
    dials = {"temperature": 1, "top_p": 0.5, "min_p": 1, "samplers": ["top_p", "min_p", "temperature"]}
    (setting,) = diagnose(wall, wall.ask("Tell me a story.", dials=dials | {"max_tokens": 30}))["settings"]
    assert findings(setting)["cut", "top_p"]["count"] > 0
    assert next(dial["moved"] for dial in setting["dials"] if dial["name"] == "top_p") > 0


def test_one_fall_is_blamed_on_one_stage(wall):
    dials = {"temperature": 1, "repeat_penalty": 1.15, "repeat_last_n": -1, "top_k": 1}
    answer = wall.ask("Tell me of the sea, and of the ships.", dials=dials, text="The sea and the sky and the ships.")
    found = diagnose(wall, answer)["settings"][0]["findings"]
    blamed = sum(finding["count"] for finding in found if finding["kind"].startswith(("cut", "taxed")))
    good = [guess for token in answer["tokens"] for guess in token["top"] if guess["p"] >= 0.05]
    assert 0 < blamed <= sum(guess["p_after"] == 0 for guess in good)


def test_other_swipes_are_read_too_and_a_shared_token_only_once(wall):
    dials = {"temperature": 1, "max_tokens": 6, "banned_tokens": [2]}
    one, two = (wall.ask("Tell me a story.", dials=dials, seed=seed) for seed in (1, 2))
    branch = wall.branch(one, 4, seed=3)
    wall.ask("Tell me a story.", dials=dials, aside={"kind": "dials"})
    diagnosis = diagnose(wall, two)
    assert (diagnosis["answers"], diagnosis["tokens"]) == (3, 12 + branch["length"] - 4)


def test_a_dial_that_cut_the_written_token_had_an_effect(wall):
    answer = wall.ask("What is the capital of France?", text="The capital of France is Zanzibar")
    (setting,) = diagnose(wall, answer, settings=[{"temperature": 1, "top_p": 0.995}])["settings"]
    assert setting["dials"][0]["moved"] >= findings(setting)["impossible", None]["count"] > 0
