"""score, why and diff, against transformers on the same edited prompts."""

import csv
import io
import json

import pytest
from fixtures.answer_odds import ANSWER, reference_log_odds, reference_logprob
from fixtures.planted import planted_book
from fixtures.program import Server, first, refusal, run, seeit

SENTENCES = ["The bakery opens at six.", "Its cat is called Marzipan.", "Mr. Oak bakes the rye."]
SYSTEM, QUESTION = " ".join(SENTENCES), "What is the cat called?"


def exact(command, folder, *flags):
    return seeit(command, "--model", folder, "--precision", "full", *flags)


def test_score_gives_an_answers_odds_or_a_texts_own(smol, gpt2):
    scored = exact("score", smol, "--system", SYSTEM, "--answer", ANSWER, QUESTION)
    rows, ids = reference_log_odds(smol, SYSTEM, QUESTION)
    assert scored["logprob"] == reference_logprob(smol, SYSTEM, QUESTION)
    assert [(token["id"], token["rank"]) for token in scored["tokens"]] == [
        (own, (row > row[own]).sum().item() + 1) for row, own in zip(rows, ids, strict=True)
    ]
    text = exact("score", gpt2, "One<|endoftext|> two three")
    assert [token["p"] is None for token in text["tokens"]] == [True, False, False, False]
    assert text["logprob"] == reference_logprob(gpt2, None, "One", "<|endoftext|> two three")


def test_each_sentence_is_left_out_and_taken_alone(smol):
    result = exact("why", smol, "--system", SYSTEM, "--answer", ANSWER, f"Hello there. {QUESTION}")
    assert [(piece["part"], piece["text"]) for piece in result["pieces"]] == [
        *(("system", text) for text in SENTENCES),
        ("message", "Hello there."),
        ("message", QUESTION),
    ]
    whole = f"Hello there. {QUESTION}"
    assert result["logprob"] == reference_logprob(smol, SYSTEM, whole)
    assert result["logprob_bare"] == reference_logprob(smol, "", whole)
    edits = [((" ".join(s for s in SENTENCES if s != text), whole), (text, whole)) for text in SENTENCES]
    edits += [((SYSTEM, QUESTION), ("", whole)), ((SYSTEM, "Hello there."), ("", QUESTION))]
    for piece, (without, alone) in zip(result["pieces"], edits, strict=True):
        assert piece["logprob_without"] == reference_logprob(smol, *without)
        assert piece["logprob_alone"] == reference_logprob(smol, *alone)
    assert result["verdict"] == {"kind": "needs", "pieces": [result["pieces"][1]["id"]]}


def test_words_leave_no_stray_spaces_and_an_empty_prompt_has_no_odds(gpt2):
    result = exact("why", gpt2, "--by", "word", "--answer", " Paris", "Yes, France (big) has\na capital:")
    without = {piece["text"]: piece["logprob_without"] for piece in result["pieces"]}
    for word, text in {
        "Yes": ", France (big) has\na capital:",
        ",": "Yes France (big) has\na capital:",
        "France": "Yes, (big) has\na capital:",
        "has": "Yes, France (big)\na capital:",
        "capital": "Yes, France (big) has\na:",
    }.items():
        assert without[word] == reference_logprob(gpt2, None, text, " Paris"), word
    assert exact("why", gpt2, "--answer", " two", "One")["pieces"][0]["logprob_without"] is None


@pytest.mark.parametrize(
    ("by", "text", "pieces"),
    [
        ("sentence", "猫叫小白。它很胖！", ["猫叫小白。", "它很胖！"]),  # noqa: RUF001
        ("sentence", "यह बिल्ली है। वह सोती है।", ["यह बिल्ली है।", "वह सोती है।"]),
        ("sentence", "x = a.b(3.5)\n  return x", ["x = a.b(3.5)", "return x"]),
        ("word", "我们喜欢音乐", ["我们", "喜欢", "音乐"]),
    ],
)
def test_texts_are_split_by_unicodes_rules(by, text, pieces, tiny):
    result = seeit("why", "--model", tiny, "--by", by, "--answer", "a", text)
    assert [piece["text"] for piece in result["pieces"]] == pieces


@pytest.mark.parametrize("times", [1, 2])
def test_a_planted_fact_is_found_also_when_stated_twice(wall, times):
    sentences, fact, question, answer = planted_book(1, 8, times)
    result = wall.post("why", text=question, system=" ".join(sentences), answer=answer)
    assert [piece["text"] for piece in result["pieces"] if piece["id"] in result["verdict"]["pieces"]] == [fact] * times
    assert "answers" not in wall.get("export")


def test_an_answers_book_is_painted_and_the_chat_stays_cached(wall):
    dials = {"max_tokens": 12}
    told = wall.ask("What is the capital of France?", system=SYSTEM, dials=dials)
    position = [token["text"] for token in told["tokens"]].index(" Paris")

    def finished(**body):
        book = wall.post(f"answers/{told['id']}/why", position=position, **body)
        assert (book["done"], book["progress"]) == (True, 1)
        return book

    book = finished()
    assert (book["answer"], book["verdict"]["kind"]) == (" Paris", "weights")
    book = finished(open=[piece["id"] for piece in book["pieces"] if piece["grain"] == "sentence"])
    assert len(book["pieces"]) > 32  # That is how many sequences the cache keeps.
    texts = {piece["id"]: piece["text"] for piece in book["pieces"]}
    assert "".join(each["gap"] + texts[each["piece"]] for each in book["parts"][0]["runs"]) == SYSTEM
    assert (
        wall.ask("And?", system=SYSTEM, parent=told["id"], dials=dials)["timing"]["cached_tokens"]
        >= told["prompt_tokens"] + told["length"] - 2
    )
    assert first(wall.events(), "answer")["head"]["id"] == told["id"]
    wall.post(f"answers/{told['id']}/why", 400, position=position, tokens=99)


def test_diff_of_two_prompts(smol):
    result = exact("diff", smol, "--system", SYSTEM, "--other-system", "Be brief.", "--answer", ANSWER, QUESTION)
    (ours, ids), (other, _) = (reference_log_odds(smol, system, QUESTION) for system in (SYSTEM, "Be brief."))
    divergences = (ours.exp() * (ours - other)).sum(-1)
    assert [token["kl"] for token in result["tokens"]] == pytest.approx(divergences.tolist(), abs=0.001)
    assert result["mean_kl"] == pytest.approx(divergences.mean().item(), abs=0.001)
    assert [token["p_other"] for token in result["tokens"]] == pytest.approx(
        other[range(len(ids)), ids].exp().tolist(), abs=0.001
    )
    assert [token["favourite_changes"] for token in result["tokens"]] == (ours.argmax(-1) != other.argmax(-1)).tolist()


def test_diff_of_two_precisions_and_of_two_vocabularies(smol, gpt2, tiny):
    assert seeit("diff", "--model", tiny, "--max-tokens", 5, "Hi")["mean_kl"] == 0
    assert seeit("diff", "--model", tiny, "--max-tokens", 5, "--other-precision", "int4", "Hi")["mean_kl"] > 0
    answer = " 1234 Marzipan नमस्ते"
    result = exact("diff", smol, "--other-model", gpt2, "--raw", "--answer", answer, "It is")
    assert (result["mean_kl"], result["tokens"][0]["text"]) == (None, " 12")
    assert result["logprob"] == reference_logprob(smol, None, "It is", answer)
    assert result["logprob_other"] == reference_logprob(gpt2, None, "It is", answer)


@pytest.mark.parametrize(
    "content",
    [
        'prompt,answer\n"Say ""hi"",\nplease",=1\nToo,many,cells\n"Open,x\nLast,ok\n',
        'prompt, answer\n"Say ""hi"",\nplease", "=1"\nToo, many, cells\n"Open, x\nLast, ok\n  \n',
        '\ufeffPrompt;Expected;Notes\r\n"Say ""hi"",\r\nplease";=1;x\r\n;no prompt\r\n"Open;x\r\nLast;ok\r\n;;\r\n',
        '\n{"prompt": "Say \\"hi\\",\\nplease", "answer": "=1"}\n\n{"prompt": \n[1]\n{"text": "Last", "answer": "ok"}',
    ],
)
def test_cases_go_on_past_a_bad_row(content, tiny, tmp_path):
    path = tmp_path / ("cases.jsonl" if "{" in content else "cases.csv")
    path.write_bytes(content.encode())
    result = run("score", "--json", "--model", tiny, "--cases", path)
    cases = json.loads(result.stdout)["cases"]
    assert [(case["row"], "error" in case) for case in cases] == [(2, False), (4, True), (5, True), (6, False)]
    assert (result.returncode, b"Row 4: " in result.stderr) == (1, True)
    assert cases[0]["logprob"] == seeit("score", "--model", tiny, "--answer", "=1", 'Say "hi",\nplease')["logprob"]
    rows = list(csv.DictReader(io.StringIO(run("score", "--csv", "--model", tiny, "--cases", path).stdout.decode())))
    assert (rows[0]["row"], rows[0]["text"], float(rows[0]["p"])) == ("2", "'=", cases[0]["tokens"][0]["p"])


@pytest.mark.parametrize(
    "name, content, rows",
    [
        ("title.csv", "My cases,,\n,,\nprompt,answer,notes\nHi,you,\nLast,ok,\n", [4, 5]),
        ("comments.csv", "# Saved today, by hand\n\nprompt;answer\nHi;you\nLast;ok\n", [4, 5]),
        ("excel.csv", "sep=;\r\nprompt;answer\r\nHi;you\r\nLast;ok\r\n", [3, 4]),
        ("list.json", '[\n{"prompt": "Hi",\n"answer": "you"},\n{"prompt": "Last", "answer": "ok"}\n]', [1, 2]),
        ("list.jsonl", '[{"prompt": "Hi", "answer": "you"}, {"prompt": "Last", "answer": "ok"}]', [1, 2]),
    ],
)
def test_cases_as_other_programs_save_them(name, content, rows, tiny, tmp_path):
    (tmp_path / name).write_bytes(content.encode())
    cases = seeit("score", "--model", tiny, "--cases", tmp_path / name)["cases"]
    alone = [seeit("score", "--model", tiny, "--answer", *case) for case in [("you", "Hi"), ("ok", "Last")]]
    assert [case["row"] for case in cases] == rows
    assert [case["logprob"] for case in cases] == [case["logprob"] for case in alone]


def test_what_cannot_be_measured_is_named(tiny, tmp_path):
    (tmp_path / "cases.csv").write_text("Hello,world\nquestion,mark\nLast,ok\n")
    assert 'headings that has "prompt"' in refusal("why", "--model", tiny, "--cases", tmp_path / "cases.csv")
    (tmp_path / "fenced.csv").write_text("```csv\nprompt,answer\nHi,you\n```\n")
    assert "Markdown fence" in refusal("score", "--model", tiny, "--cases", tmp_path / "fenced.csv")
    assert "either a text or --cases" in refusal("why", "--model", tiny)
    assert "answer is empty" in refusal("why", "--model", tiny, "--answer", "", "Hi")
    assert "does not fit" in refusal("score", "--model", tiny, "word " * 300)


def test_edits_and_an_answers_diff_are_those_of_transformers(smol):
    with Server("--model", smol, "--precision", "full") as server:
        asked = server.ask(QUESTION, system=SYSTEM, dials={"max_tokens": 1})
        answer = server.branch(asked, 0, text=ANSWER, ends=True, goes_on=False)
        path, selection = f"answers/{answer['id']}", {"position": 0, "tokens": answer["length"] - 1}
        pieces = server.post(f"{path}/why", **selection)["pieces"]
        ids = {piece["text"]: piece["id"] for piece in pieces}
        selection["open"] = [ids[SENTENCES[0]], ids[SENTENCES[1]]]
        ids |= {piece["text"]: piece["id"] for piece in server.post(f"{path}/why", **selection)["pieces"]}
        for edits, system, question in [
            ({SENTENCES[0]: "", SENTENCES[1]: ""}, SENTENCES[2], QUESTION),
            ({SENTENCES[0]: "", "six": "ten", "Marzipan": "Tom"}, f"Its cat is called Tom. {SENTENCES[2]}", QUESTION),
            ({SYSTEM: "Be brief.", SENTENCES[2]: "", QUESTION: "Who?"}, "Be brief.", "Who?"),
        ]:
            edited = server.post(f"{path}/why/edits", **selection, edits={ids[old]: new for old, new in edits.items()})
            assert edited["logprob"] == reference_logprob(smol, system, question)
            other = server.post(f"{path}/diff", other_system=system, other_text=question)
            assert (other["answer"], other["logprob_other"]) == (ANSWER, reference_logprob(smol, system, question))

        rounded = server.post(f"{path}/diff", other_precision="int4")
        assert (rounded["other"]["precision"], rounded["mean_kl"] > 0.001) == ("int4", True)
        assert server.get("model")["model"]["precision"] == "full"
        assert "no piece" in server.post(f"{path}/why/edits", 400, position=0, edits={"x": ""})["error"]
        assert "no token 49152" in server.post("score", 400, ids=[1, 49152])["error"]
