"""A table of cases measures what its author meant, or says why it cannot."""

import csv
import io
import json

import pytest
from fixtures.program import refusal, run, seeit
from fixtures.roleplay import archive


@pytest.fixture
def table(tiny, tmp_path):
    def arguments(content, name="cases.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return ["--model", tiny, "--cases", tmp_path / name]

    return arguments


def scored_texts(arguments):
    """Each row's scored text, or None for a row that was refused."""
    cases = json.loads(run("score", "--json", *arguments).stdout)["cases"]
    return ["".join(token["text"] for token in case["tokens"]) if "tokens" in case else None for case in cases]


@pytest.mark.parametrize("heading", ["completion", "target", "output", "Expected output"])
def test_the_usual_names_of_an_answer(table, heading):
    assert scored_texts(table(f"prompt,{heading}\nHi there,you\n")) == ["you"]


@pytest.mark.parametrize(
    ("content", "name", "texts"),
    [
        ("prompt,answer\nHi there,\nLast,ok\n", "empty.csv", [None, "ok"]),
        ('{"prompt": "Hi there"}\n{"prompt": "Last", "answer": "ok"}', "missing.jsonl", [None, "ok"]),
        ('{"prompt": "Version", "answer": 3.10}', "number.jsonl", ["3.10"]),
        ('[{"prompt": "Version \\"2\\"", "answer": 1e3}]', "number.json", ["1e3"]),
        ('{"prompt": "Hi", "answer": "you"}\r{"prompt": "Last", "answer": "ok"}\r', "mac.jsonl", ["you", "ok"]),
        ('prompt,answer\n"Hi,you\nNext,one\nA nail of 2",ok\n', "stray.csv", [None, "one", "ok"]),
        ('prompt,answer\n"Dear Sam,\nhello, you\nthere",ok\n', "letter.csv", ["ok"]),
        (
            'prompt, answer\nHi,"you, there"\nHo, "a ""b"",""c"""\nHa, 1,000\n',
            "spaced.csv",
            ["you, there", 'a "b","c"', "1,000"],
        ),
        ("My prompts\nprompt\nHi there\n", "title.csv", ["Hi there"]),
    ],
)
def test_tables_as_people_write_them(table, content, name, texts):
    assert scored_texts(table(content, name)) == texts


def test_unused_columns_are_named_and_a_doubt_is_refused(table):
    result = run("score", *table("id,prompt,answer,mood,other_prompt\n1,Hi,you,glad,Ho\n"))
    assert result.returncode == 0
    assert [
        name for name in ("id", "mood", "other_prompt") if f'"{name}" is not used' not in result.stderr.decode()
    ] == []
    assert '"gold" would not be used' in refusal("score", *table("prompt,gold\nHi,you\n"))
    assert 'both "expected" and "output"' in refusal("score", *table("prompt,expected,output\nHi,you,me\n"))
    assert '"second" would not be used' in refusal("diff", *table("prompt,second,answer\nHi,Ho,you\n"))
    assert "starts with a comment" in refusal("score", *table('// Mine\n[{"prompt": "Hi there"}]', "cases.json"))
    assert "Export it as CSV" in refusal("score", *table(archive({"xl/workbook.xml": "é" * 99}), "cases.xlsx"))


def test_diff_takes_the_other_prompt(table):
    (case,) = seeit("diff", *table("prompt,other_prompt,answer\nHi,Good evening,you\n"))["cases"]
    assert case["mean_kl"] > 0


def test_a_single_token_is_not_scored_as_certain(smol):
    assert "nothing to score" in refusal("score", "--model", smol, "Hello")


@pytest.mark.parametrize("command", ["score", "why", "diff"])
def test_a_raw_prompts_last_space_goes_to_the_answer(command, tiny):
    flags = ["--model", tiny, "--raw"]
    moved = seeit(command, *flags, "--answer", "the", "It is ")["logprob"]
    own_tokens = seeit("score", *flags, "It is the")["tokens"]
    assert (moved, own_tokens[-1]["text"]) == (own_tokens[-1]["logprob"], " the")


def test_whys_table_has_the_baseline_and_the_word_explained(tiny):
    arguments = ["--model", tiny, "--answer", "you", "Ask Dr. Vane. Who?"]
    rows = list(csv.DictReader(io.StringIO(run("why", "--csv", *arguments).stdout.decode())))
    whole = seeit("score", *arguments)["logprob"]
    assert [(row["text"], row["answer"], float(row["logprob"])) for row in rows] == [
        ("Ask Dr. Vane.", "you", whole),
        ("Who?", "you", whole),
    ]
