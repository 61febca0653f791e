import json
import random
import re

import pytest
from fixtures.clients import client_of, newest
from fixtures.families import save_family
from fixtures.models import reference_scores
from fixtures.program import Server, ids_of, seeit

FRANCE = "What is the capital of France?"


def phrases_from(text, dice):
    """They begin and end anywhere, so most lie across tokens."""
    starts = dice.sample(range(len(text) - 8), 4)
    return [phrase for start in starts if "\ufffd" not in (phrase := text[start : start + dice.randint(2, 8)])]


@pytest.mark.parametrize(
    ("family", "more"),
    [("ministral3", {}), ("qwen3.5", {}), ("lfm2", {"cfg_scale": 1.5}), ("gemma4-small", {"adaptive_target": 0.2})],
)
def test_no_banned_phrase_appears_and_the_odds_stay_the_models(tmp_path, family, more):
    folder = save_family(tmp_path / "model", family)
    with Server("--model", folder, "--precision", "full") as server:
        returns = 0
        for seed in range(25):
            dials = {"temperature": [0, 0.7, 1.2][seed % 3], "max_tokens": 40, "banned_tokens": [500]} | more
            free = server.ask("Hi", alone=True, seed=seed, dials=dials)
            phrases = phrases_from(free["text"], random.Random(seed))
            answer = server.ask("Hi", alone=True, seed=seed, dials=dials | {"banned_phrases": phrases})
            assert not [phrase for phrase in phrases if phrase.lower() in answer["text"].lower()]
            struck = [position for position, token in enumerate(answer["tokens"]) if token.get("struck")]
            returns += len(struck)
            if not struck:
                continue
            assert ids_of(answer)[: struck[0]] == ids_of(free)[: struck[0]]
            assert server.inspect(answer, struck[-1])["matches_stored"]
            ids = ids_of(answer)
            rows = reference_scores(folder, answer["prompt_ids"] + ids)[-len(ids) - 1 : -1].softmax(-1)
            assert [token["p"] for token in answer["tokens"]] == pytest.approx(rows[range(len(ids)), ids], abs=1e-3)
    assert returns > 15


def test_the_attempt_is_kept_and_the_funnel_shows_the_ban(wall):
    answer = wall.ask(FRANCE, dials={"temperature": 0, "banned_phrases": ["is PARIS"]})
    position, token = next((at, token) for at, token in enumerate(answer["tokens"]) if token.get("struck"))
    assert token["struck"][0] | {"id": 0} == {"id": 0, "text": " is Paris", "ban": "is PARIS"}
    favourite = wall.inspect(answer, position)["guesses"][0]
    assert (favourite["text"], favourite["cut_by"], favourite["p_after"]) == (" is", "phrases", 0)


@pytest.mark.parametrize("pattern", [r"/capital of \w+/i", r"\bis\b", r"Par(is)?"])
def test_a_pattern_is_banned(wall, pattern):
    answer = wall.ask(FRANCE, dials={"temperature": 0, "max_tokens": 24, "banned_patterns": [pattern]})
    assert any(token.get("struck") for token in answer["tokens"])
    assert not re.search(pattern.removesuffix("/i").removeprefix("/"), answer["text"])


def test_a_client_gets_no_text_that_is_taken_back(wall):
    ask = {"model": "", "messages": [{"role": "user", "content": FRANCE}], "temperature": 0, "max_tokens": 16}
    chunks = client_of(wall).chat.completions.create(**ask, stream=True, extra_body={"banned_strings": ["of France"]})
    text = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert text == newest(wall)["text"]
    assert text.startswith("The capital")
    assert "of france" not in text.lower()


def test_sillytaverns_text_completion_has_bans_and_adaptive_p(wall):
    theirs = {"banned_strings": [" Paris"], "banned_tokens": "", "adaptive_target": 0.9, "adaptive_decay": 0.9}
    status, reply = wall.as_client("/completion", prompt="The capital of France is", n_predict=8, seed=1, **theirs)
    assert (status, "paris" in reply["content"].lower()) == (200, False)
    assert newest(wall)["dials"].items() >= {"banned_phrases": [" Paris"], "adaptive_target": 0.9}.items()


def test_a_ban_that_cannot_be_avoided_ends_with_its_reason(wall):
    answer = wall.ask(FRANCE, dials={"choices": ["Paris"], "banned_phrases": ["paris"]})
    assert (answer["stop"], answer["text"], answer["incomplete"]) == ("banned", "", True)
    assert "paris" in answer["why"]


def test_a_ban_and_a_format_work_together(tiny):
    flags = ["--regex", "[ab]{12}", "--ban-phrase", "aa", "--temperature", 1]
    for seed in range(4):
        assert re.fullmatch("(?!.*aa)[ab]{12}", seeit("ask", "--model", tiny, *flags, "--seed", seed, "Hi")["text"])


def test_a_bad_pattern_is_refused(wall):
    assert '"(a"' in wall.post("answers", 400, question="Hi", dials={"banned_patterns": ["(a"]})["error"]


def test_bans_and_adaptive_p_go_to_and_from_sillytavern(wall):
    theirs = {"temp": 1, "adaptive_target": 0.4, "adaptive_decay": 0.8, "banned_tokens": '"a shiver"\r\n[12]\n" sigh"'}
    report = json.load(wall.send("POST", "/api/imports?name=a.json", json.dumps(theirs)))
    dials = {"adaptive_target": 0.4, "adaptive_decay": 0.8, "banned_phrases": ["a shiver", " sigh"]}
    assert {name: report["dials"][name] for name in dials} == dials
    assert "not in quotes" in report["unused"][0]
    written = json.loads(wall.post("presets/export", dials=dials)["file"])
    assert (written["banned_tokens"], written["send_banned_tokens"]) == ('"a shiver"\n" sigh"', True)
    assert (written["adaptive_target"], written["adaptive_decay"], written["samplers"][-1]) == (0.4, 0.8, "adaptive_p")
