import json

import pytest
from fixtures.models import PROSE
from fixtures.vocabularies import tiktoken_encoding
from tokenizers import Tokenizer

TEXTS = ["पृथ्वी साल में", "பூமி 3.35", "def f(x):\n    return 🍕<|endoftext|>", ""]


def test_each_vocabulary_gives_its_references_ids_and_size(wall, smol):
    theirs = Tokenizer.from_file(str(smol / "tokenizer.json"))
    theirs.encode_special_tokens = True
    references = {
        "gpt2": (50_257, tiktoken_encoding("gpt2").encode_ordinary),
        "o200k_base": (200_019, tiktoken_encoding("o200k_base").encode_ordinary),
        "model": (49_152, lambda text: theirs.encode(text).ids),
    }
    vocabularies = wall.post("labs/tokens", texts=TEXTS)["vocabularies"]
    assert [vocabulary["name"] for vocabulary in vocabularies] == list(references)
    for vocabulary in vocabularies:
        size, encode = references[vocabulary["name"]]
        assert vocabulary["size"] == size
        for text, split in zip(TEXTS, vocabulary["texts"], strict=True):
            assert [token["id"] for word in split["words"] for token in word["tokens"]] == encode(text)
            assert "".join(word["text"] for word in split["words"]) == text


def test_pieces_of_a_character_are_marked(wall):
    words = wall.post("labs/tokens", texts=["a🍕"])["vocabularies"][0]["texts"][0]["words"]
    assert [token["piece"] for word in words for token in word["tokens"]] == [False, True, True, True]


@pytest.mark.parametrize("name", ["gpt2", "o200k_base"])
@pytest.mark.parametrize("word", [" unbelievably", "சுற்றி", "aaaaaaa"])
def test_a_replay_joins_the_lowest_ranked_pair_each_time(wall, name, word):
    ranks = tiktoken_encoding(name)._mergeable_ranks
    pieces = [bytes([byte]) for byte in word.encode()]
    expected = [[ranks[piece] for piece in pieces]]
    while pairs := [
        (ranks[a + b], at) for at, (a, b) in enumerate(zip(pieces, pieces[1:], strict=False)) if a + b in ranks
    ]:
        at = min(pairs)[1]
        pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        expected.append([ranks[piece] for piece in pieces])
    steps = wall.post("labs/merges", vocabulary=name, word=word)["steps"]
    assert [[token["id"] for token in step["tokens"]] for step in steps] == expected


def test_a_book_is_counted_without_its_byte_order_mark(wall):
    counted = json.load(wall.send("POST", "/api/labs/count", PROSE.encode("utf-8-sig")))
    assert (counted["words"], counted["characters"]) == (len(PROSE.split()), len(PROSE))
    assert counted["vocabularies"][1]["count"] == len(tiktoken_encoding("o200k_base").encode_ordinary(PROSE))
    assert "UTF-8" in json.load(wall.send("POST", "/api/labs/count", "café".encode("utf-16")))["error"]
