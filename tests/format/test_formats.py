import json
import math
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from fixtures.gguf_files import VOCABULARIES
from fixtures.models import R1_TEMPLATE, reference_scores
from fixtures.program import Server, first, ids_of, refusal, seeit
from fixtures.schemas import SCHEMAS, TEXT, WHOLE, record, several, text, validate
from transformers import AutoTokenizer

CITY = {"schema": json.dumps(record(city=text(20))), "temperature": 0}
QUESTION = "What is the capital of France?"


@pytest.fixture(scope="module")
def exact(smol):
    with Server("--model", smol, "--precision", "full") as server:
        yield server


@pytest.fixture(scope="module")
def noise(tiny_original):
    """A random model has no wish to write JSON, so it tries every corner of a format."""
    with Server("--model", tiny_original) as server:
        yield server


def share_finished(server, seeds, max_tokens):
    def finishes(question, seed):
        dials = {"schema": json.dumps(SCHEMAS[question]), "temperature": 1.5, "max_tokens": max_tokens}
        answer = server.ask(question, alone=True, seed=seed, dials=dials)
        if answer["stop"] == "end":
            validate(json.loads(answer["text"]), SCHEMAS[question])
        assert answer["stop"] in ("end", "length", "context")
        assert not (answer["stop"] == "end" and answer["incomplete"])
        return answer["stop"] == "end"

    with ThreadPoolExecutor(8) as pool:
        results = [pool.submit(finishes, question, seed) for seed in range(seeds) for question in SCHEMAS]
    return sum(result.result() for result in results) / len(results)


def test_whatever_a_random_model_finishes_is_valid(noise):
    assert share_finished(noise, 4, 200) > 0.5


@pytest.mark.large
def test_a_real_model_finishes_most_answers_at_a_high_temperature(smol_server):
    share = share_finished(smol_server, 10, 256)
    print(f"{share:.1%} of the answers finished")
    assert share >= 0.8


def test_allowed_is_the_sum_of_transformers_odds(exact, smol):
    pattern = r"(Yes|No), [a-z ]{3,12}\."
    answer = exact.ask(QUESTION, alone=True, dials={"regex": pattern, "temperature": 0})
    assert re.fullmatch(pattern, answer["text"])
    tokenizer = AutoTokenizer.from_pretrained(smol)
    words = tokenizer.batch_decode([[id_] for id_ in range(len(tokenizer))])
    ids, compiled = ids_of(answer), regex.compile(pattern)
    rows = reference_scores(smol, answer["prompt_ids"] + ids)[len(answer["prompt_ids"]) - 1 :].softmax(-1)
    for position, token in enumerate(answer["tokens"]):
        so_far = tokenizer.decode(ids[:position])
        fit = [id_ for id_, word in enumerate(words) if compiled.fullmatch(so_far + word, partial=True)]
        fit += [tokenizer.eos_token_id] * bool(compiled.fullmatch(so_far))
        assert token["allowed"] == pytest.approx(rows[position, fit].sum().item(), abs=0.001)
        assert token.get("forced", False) == (rows[position].argmax().item() not in fit)
        funnel = exact.inspect(answer, position)
        assert (funnel["stages"][0]["name"], funnel["stages"][0]["kept"]) == ("format", len(fit))
        assert funnel["matches_stored"]
    assert answer["tokens"][0]["forced"]


def test_each_choice_has_its_odds_as_a_whole_text(exact, smol):
    choices = ["The city of Lyon", "Paris", "The city of Rome"]
    answer = exact.ask(QUESTION, alone=True, dials={"choices": choices, "temperature": 0})
    tokenizer, prompt = AutoTokenizer.from_pretrained(smol), answer["prompt_ids"]
    expected = {}
    for choice in choices:
        ids = [*tokenizer.encode(choice), tokenizer.eos_token_id]
        rows = reference_scores(smol, prompt + ids)[len(prompt) - 1 : -1].log_softmax(-1)
        expected[choice] = rows[range(len(ids)), ids].sum().item()
    odds = exact.post(f"answers/{answer['id']}/choices", position=0)["choices"]
    assert {one["text"]: one["logprob"] for one in odds} == pytest.approx(expected, abs=0.01)
    total = sum(map(math.exp, expected.values()))
    assert odds[0]["share"] == pytest.approx(math.exp(expected["Paris"]) / total, abs=0.001)
    # The first token decides, and "The" is the likelier start.
    assert (odds[0]["text"], odds[0]["picked"], answer["text"][:3]) == ("Paris", False, "The")


def test_branches_samples_and_repeats_follow_the_format(wall):
    answer = wall.ask(QUESTION, dials={"regex": "[0-9]{3}", "temperature": 1.5}, seed=1)
    other = next(guess for guess in wall.inspect(answer, 1, search="7")["found"] if guess["text"] == "7")
    assert re.fullmatch("[0-9]7[0-9]", wall.branch(answer, 1, tokens=[other["id"]])["text"])
    assert "does not allow" in wall.post(f"answers/{answer['id']}/branch", 400, position=1, text="x")["error"]
    assert wall.finished(wall.post(f"answers/{answer['id']}/repeat")["id"])["text"] == answer["text"]
    events = wall.events()
    next(events)
    wall.post(f"answers/{answer['id']}/tally", position=1, samples=40, tokens=2)
    while not (tally := first(events, "tally"))["finished"]:
        pass
    outcomes = [group["text"] for group in tally["groups"] + tally["rest"]["examples"]]
    assert len(outcomes) > 3
    assert all(re.fullmatch("[0-9]{2}", outcome) for outcome in outcomes)


def test_a_cut_answer_is_marked_and_goes_on_in_its_format(wall):
    cut = wall.ask(QUESTION, dials=CITY | {"max_tokens": 3})
    assert (cut["stop"], cut["incomplete"]) == ("length", True)
    assert wall.ask(QUESTION, alone=True, dials=CITY | {"stop": ["}"]})["incomplete"]
    while cut["stop"] == "length":
        wall.post(f"answers/{cut['id']}/continue")
        cut = wall.finished(cut["id"])
    assert (json.loads(cut["text"]), cut["incomplete"]) == ({"city": "Paris"}, False)


def test_a_format_is_stored_with_the_set_up_and_the_answer(tiny, tmp_path):
    home = {"SEEIT_HOME": str(tmp_path)}
    with Server("--model", tiny, env=home) as server:
        server.post("setup", dials={"regex": "a+b", "banned_phrases": ["aaa"]})
        before = server.ask("Hi", use_setup=True, seed=3)
    with Server("--model", tiny, env=home) as server:
        server.post("conversations/1/open")
        after = server.get(f"conversations/1/answers/{before['id']}")
        assert re.fullmatch("aa?b", server.ask("Ho", use_setup=True)["text"])
    assert (after["dials"], after["tokens"]) == (before["dials"], before["tokens"])


def test_a_thinking_model_thinks_freely_first(tiny):
    (tiny / "chat_template.jinja").write_text(R1_TEMPLATE)
    with Server("--model", tiny) as server:
        answer = server.ask("Hi", dials={"regex": "[0-9]{2}"}, seed=1, leash={"reasoning_tokens": 12})
    assert re.search("[a-z]", answer["reasoning"])
    assert re.fullmatch("[0-9]{2}", answer["text"].strip())


def test_a_grammar_from_a_file_as_windows_saves_it(tiny, tmp_path):
    lines = ["# A sum.", 'root ::= term ("+" term){1,2}', "term ::= [1-9] |", '  "(" [a-c] ")"', ""]
    (tmp_path / "sum.gbnf").write_text("\r\n".join(lines), encoding="utf-8-sig")
    for seed in range(3):
        answer = seeit("ask", "--model", tiny, "--grammar", tmp_path / "sum.gbnf", "--seed", seed, "Hi")
        assert re.fullmatch(r"([1-9]|\([a-c]\))(\+([1-9]|\([a-c]\))){1,2}", answer["text"])


def test_the_grammars_that_come_with_llama_cpp_are_read(noise):
    grammars = sorted((VOCABULARIES.parent / "grammars").glob("*.gbnf"))
    assert len(grammars) >= 8
    for path in grammars:
        answer = noise.ask("Hi", alone=True, seed=1, dials={"grammar": path.read_text(), "max_tokens": 20})
        assert answer["stop"] in ("end", "length"), path.name


def nested(depth):
    return record(a=nested(depth - 1)) if depth else TEXT


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ('{"type": "object",\n "properties": }', "line 2"),
        (record(a={"type": "text"}), '#/properties/a: "type" must be'),
        (record(a=several(WHOLE, 3, uniqueItems=True)), '#/properties/a: "uniqueItems" is not a keyword'),
        (record(a=record(b={"not": TEXT})), '#/properties/a/properties/b: "not"'),
        (record(a=WHOLE | {"minimum": 5, "maximum": 1}), "#/properties/a: "),
        (record(a=text(1, minLength=4)), "#/properties/a: "),
        (record(a=several(TEXT, 1, minItems=2)), "#/properties/a: "),
        (record(a=TEXT | {"enum": [1]}), "#/properties/a: no value"),
        (record(a=False), "#/properties/a: no value"),
        (record(a={"$ref": "#"}), "no value can meet it"),
        (record(a={"$ref": "https://example.com/a"}), "#/properties/a: "),
        (record(a=TEXT | {"pattern": "(a"}), "#/properties/a: "),
        (record(a=TEXT | {"pattern": "^" + "(" * 9000 + "a" + ")" * 9000 + "$"}), "#/properties/a: "),
        (record(a=TEXT | {"format": "colour"}), '#/properties/a: the format "colour"'),
        (record(a=text(3, pattern="^a+$")), "#/properties/a: "),
        (record(a=TEXT | {"pattern": '^a"b$'}), "#/properties/a: its pattern"),
        (record(a=TEXT | {"pattern": "^é.+$"}), "#/properties/a: its pattern"),
        (record(a={"oneOf": [WHOLE, {"type": "number"}]}), '#/properties/a: "oneOf"'),
        (nested(21), "deeper than 20"),
        ("[" * 30_000, "deep"),
        (record(a=text(5, description="x" * 70_000)), "65536"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_schema_that_cannot_be_enforced_is_refused_by_its_place(noise, schema, cause):
    dials = {"schema": schema if isinstance(schema, str) else json.dumps(schema)}
    assert cause in noise.post("answers", 400, question="Hi", dials=dials)["error"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--regex", "(a"], "regular expression cannot be used"),
        (["--regex", "(" * 200 + ")" * 200], "100 brackets"),
        (["--regex", "a", "--choice", "a"], "only one of"),
        (["--schema", "missing.json"], "missing.json"),
    ],
)
def test_other_bad_formats_are_refused(tiny, flags, cause):
    assert cause in refusal("ask", "--model", tiny, *flags, "Hi")
