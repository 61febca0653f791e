"""The server's sentences that have codes, which the page puts into other languages."""

import json
import re

from fixtures.program import ROOT, Server

SENTENCES = json.loads((ROOT / "src/api/sentences.json").read_text())


def test_each_listed_sentence_is_still_one_that_the_code_makes():
    patterns = ("src/**/*.cpp", "src/**/*.h", "src/inspect/**/*.json", "web/site/worker/*.ts", "web/api/worker*.ts")
    code = "".join(path.read_text() for pattern in patterns for path in ROOT.glob(pattern))
    code = re.sub(r'"\s*\n\s*"', "", code).replace('\\"', '"')
    pieces = {piece.strip(" .,:()") for sentence in SENTENCES.values() for piece in re.split(r"\{\d\}", sentence)}
    assert sorted(piece for piece in pieces if piece not in code) == []


def test_a_refusal_has_its_code_and_values_beside_its_english(tiny):
    with Server("--model", tiny) as server:
        listed = server.post("answers", 400, question="Hi", dials={"top_p": 7})
        unlisted = server.post("answers", 400, question="Hi", colour="red")
    assert listed["values"] == ["top_p", "0", "1", "7"]
    assert SENTENCES[listed["code"]].format(*listed["values"]) == listed["error"]
    assert set(unlisted) == {"error"}
