import itertools
import random
import unicodedata
from collections import Counter

import pytest
from fixtures.program import refusal, seeit

CLASSIC = "low " * 5 + "lower " * 2 + "newest " * 6 + "widest " * 3


def merges(text, count, encoding="utf-8"):
    learned = seeit("bpe", "--merges", count, stdin=text.encode(encoding))["merges"]
    return [(merge["left"], merge["right"], merge["count"]) for merge in learned]


def by_counting_afresh(text, count):
    words = Counter((*word, "_") for word in text.split())
    for _ in range(count):
        pairs = Counter()
        for word, uses in words.items():
            for pair in itertools.pairwise(word):
                pairs[pair] += uses
        if not pairs:
            return
        best = max(pairs, key=pairs.get)
        yield (*best, pairs[best])
        words = {joined(word, best): uses for word, uses in words.items()}


def joined(word, pair):
    result = []
    for symbol in word:
        if result and (result[-1], symbol) == pair:
            result[-1] += symbol
        else:
            result.append(symbol)
    return tuple(result)


def test_the_classic_corpus(wall):
    pairs = ["e s", "es t", "est _", "l o", "lo w", "n e", "ne w", "new est_"]
    assert merges(CLASSIC, 8) == [
        (*pair.split(), count) for pair, count in zip(pairs, [9, 9, 9, 7, 7, 6, 6, 6], strict=True)
    ]
    built = wall.post("labs/bpe", text=CLASSIC, merges=8, test="newest lowest wider lox")["test"]
    assert [[piece["text"] for piece in word] for word in built[:3]] == [["newest_"], ["low", "est_"], list("wider_")]
    assert [piece["known"] for piece in built[3]] == [True, False, True]


@pytest.mark.parametrize("seed", range(8))
def test_ties_and_overlaps_go_as_when_all_is_counted_afresh(seed):
    text = "".join(random.Random(seed).choices("aaabé字  \n", k=400))
    assert merges(text, 500) == list(by_counting_afresh(text, 500))


def test_a_file_as_people_save_it_gives_the_same_merges():
    text = "café cafés\nthé thé\n"
    assert merges(unicodedata.normalize("NFD", text).replace("\n", "\r\n"), 9, "utf-8-sig") == merges(text, 9)
    assert "UTF-8" in refusal("bpe", "--merges", 1, stdin=text.encode("latin-1"))
    assert "10000 bytes" in refusal("bpe", "--merges", 1, stdin=b"a" * 20_000)
