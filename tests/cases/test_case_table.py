import csv
import io
import json

import pytest
from fixtures.answer_odds import reference_logprob
from fixtures.engines import wait_until
from fixtures.models import reference_model
from fixtures.program import Server, refusal, run
from torch import tensor
from transformers import AutoTokenizer

CASES = {"What is the capital of France?": "Paris", "What is the capital of Italy?": "Lisbon"}
CELLS = "".join(f"{prompt}\t{answer}\r\n" for prompt, answer in CASES.items())
BRIEF, PIRATE = "Be brief.", "Talk like a pirate."


def greedy_text(folder, system, question, length):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    chat = [{"role": "system", "content": system}, {"role": "user", "content": question}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"]
    ids = reference_model(folder).generate(tensor([prompt]), do_sample=False, max_new_tokens=length)
    return tokenizer.decode(ids[0, len(prompt) :], skip_special_tokens=True)


def paste(server, text, name=""):
    response = server.send("POST", f"/api/cases/import?name={name}", text.encode())
    return response.status, json.load(response)


def filled(server):
    server.post("cases/run")
    return wait_until(lambda: (table := server.get("cases"))["running"] is False and table)


def results(table):
    return [case["results"] for case in table["cases"]]


@pytest.fixture
def start(tmp_path):
    return lambda model, *flags: Server("--model", model, *flags, env={"SEEIT_HOME": str(tmp_path / "home")})


def test_cells_have_transformers_answers_and_odds(start, smol):
    with start(smol, "--precision", "full") as server:
        assert paste(server, CELLS) == (201, {"added": 2, "notes": []})
        server.post("cases", max_tokens=10)
        for system in (BRIEF, PIRATE):
            server.post("cases/versions", system=system)
        table = filled(server)
    for case in table["cases"]:
        for system, cell in zip((BRIEF, PIRATE), case["results"], strict=True):
            assert cell["text"] == greedy_text(smol, system, case["text"], 10)
            assert cell["logprob"] == reference_logprob(smol, system, case["text"], case["expected"])
            assert cell["passed"] == (case["expected"] in cell["text"])
    assert (table["versions"][0]["passed"], table["versions"][0]["failed"]) == (1, 1)


def test_the_table_is_stored_and_only_what_changed_loses_its_result(start, tiny):
    with start(tiny) as server:
        paste(server, CELLS)
        server.post("cases/versions")
        server.post("cases/versions", edits={"off": ["mlp:0"]})
        server.post("cases/versions", precision="full")
        before = filled(server)
    assert [case["changed"] for case in before["cases"]] == ["answer"] * 2
    with start(tiny) as server:
        assert server.get("cases") == before
        server.post("cases", cases=[{"id": before["cases"][0]["id"], "text": "Another", "expected": "Paris"}])
        assert results(server.get("cases")) == [[None] * 3, results(before)[1]]
        assert None not in results(filled(server))[0]


@pytest.mark.parametrize(
    ("match", "expected", "passed"),
    [
        ("contains", "Paris", True),
        ("contains", "paris", False),
        ("equal", "Paris", False),
        ("equal", " The capital of France is Paris.", True),
        ("regex", "/is (paris|rome)/i", True),
        ("regex", "^Paris", False),
    ],
)
def test_the_ways_to_match_and_the_commands_status(smol, tmp_path, match, expected, passed):
    (tmp_path / "cases.jsonl").write_text(json.dumps({"prompt": "What is the capital of France?", "answer": expected}))
    result = run("cases", tmp_path / "cases.jsonl", "--model", smol, "--system", BRIEF, "--match", match, "--json")
    assert json.loads(result.stdout)["cases"][0]["results"][0]["passed"] is passed
    assert result.returncode == (0 if passed else 1)


def test_the_commands_csv_has_a_row_for_each_cell_and_no_formula(tiny, tmp_path):
    (tmp_path / "cases.csv").write_text('Prompt;Expected\r\n"=1+1";"a;b"\r\nHi;\r\n', encoding="utf-8-sig")
    result = run("cases", tmp_path / "cases.csv", "--model", tiny, "--system", "A", "--system", "B", "-n", 2, "--csv")
    rows = list(csv.DictReader(io.StringIO(result.stdout.decode("utf-8-sig"))))
    assert [(row["prompt"], row["expected"], row["system"]) for row in rows[:2]] == [("'=1+1", "a;b", s) for s in "AB"]
    assert (len(rows), result.returncode) == (4, 1)
    assert "missing.csv" in refusal("cases", "missing.csv", "--model", tiny)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Question\tExpected\nOne\t1\n", ""),
        ('"One"\t1', ""),
        ("prompt,answer\nOne,1\n", "a.csv"),
        ('{"prompt": "One", "answer": "1"}\n', ""),
    ],
)
def test_each_form_gives_the_same_case_and_only_once(start, tiny, text, name):
    with start(tiny) as server:
        assert [paste(server, text, name)[1]["added"] for _ in range(2)] == [1, 0]
        assert [(case["text"], case["expected"]) for case in server.get("cases")["cases"]] == [("One", "1")]


def test_a_fault_stays_in_its_cell_and_too_many_cases_are_refused(start, tiny):
    with start(tiny) as server:
        server.post("cases", max_tokens=2, cases=[{"text": "Long " * 500}, {"text": "Hi"}])
        server.post("cases/versions")
        server.post("cases/versions", model=str(tiny / "missing"))
        before = filled(server)
        assert [[bool(cell["error"]) for cell in row] for row in results(before)] == [[True, True], [False, True]]
        status, reply = paste(server, "\n".join(map(str, range(1001))))
        assert (status, "1000" in reply["error"].replace(",", "")) == (400, True)
        assert server.get("cases") == before
