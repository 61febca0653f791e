import json

import pytest
from fixtures.roleplay import card, lorebook, png, text_chunk


def fired(counted):
    return [part["text"] for part in counted["parts"] if part["kind"] == "lore" and not part["dropped"]]


def history(*texts):
    return [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("entry", "text", "fires"),
    [
        ({"key": ["Dragon"]}, "a DRAGON!", True),
        ({"key": ["ÉCOLE"]}, "l'e\u0301cole", True),
        ({"key": ["dragon"], "disable": True}, "dragon", False),
        ({"key": ["Dragon"], "caseSensitive": True}, "dragon", False),
        ({"key": ["Dragon"], "caseSensitive": "true"}, "Dragon", True),
        ({"key": "wyrm, dragon"}, "dragon", True),
        ({"key": ["", " "]}, "any text", False),
        ({"key": ["{{user}}"]}, "I am Ann", True),
        ({"constant": True}, "anything", True),
        ({"key": ["cat"]}, "education", False),
        ({"key": ["cat"], "matchWholeWords": False}, "education", True),
        ({"key": ["old mill"]}, "the old mills", True),
        ({"key": ["clocks"]}, "Hi", False),
        ({"key": ["a"], "triggers": ["normal", "quiet"]}, "a", True),
        ({"key": ["a"], "triggers": ["swipe"]}, "a", False),
        ({"key": ["a"], "delayUntilRecursion": True}, "a", False),
        ({"key": ["Ann"]}, "She is the speaker.", True),
        ({"key": ["a"], "delay": 1}, "a", True),
        ({"key": ["a"], "delay": 2}, "a", False),
        ({"key": ["a"], "probability": 0, "useProbability": None}, "a", False),
        ({"key": ["cat"], "matchWholeWords": True}, "a scat, (cat)", True),
        ({"key": ["кот"], "matchWholeWords": True}, "который", False),
        ({"key": ["龍"], "matchWholeWords": True}, "大きな龍がいる", True),
        ({"key": ["แมว"], "matchWholeWords": True}, "ฉันรักแมวมาก", True),
        ({"key": ["/drag(on|oon)s?/i"]}, "DRAGOONS", True),
        ({"key": ["/drag(on|oon)s?/"]}, "DRAGOONS", False),
        ({"key": ["/\\brye\\b/"]}, "有rye吗", True),
        ({"key": ["/^\\W+Ann: \\w+$/"]}, "café", False),
        ({"key": ["/\\x01{{user}}:.*rye/"]}, "Some rye, please.", True),
        ({"key": ["/\\x01{{char}}:.*rye/"]}, "Some rye, please.", False),
        ({"key": ["/\\p{Lu}{3}/u"]}, "ÉTÉ", True),
        ({"key": ["/\\p{Lu}{3}/"]}, "ÉTÉ", False),
        ({"key": ["/usr/bin/"]}, "It is in usr/bin.", False),
        ({"key": ["a.c"], "use_regex": True}, "abc", False),
        ({"key": ["c++ (old"], "use_regex": True}, "C++ (old)", True),
        ({"key": ["a"], "probability": 0}, "a", False),
        ({"key": ["a"], "probability": "0", "useProbability": False}, "a", True),
        ({"key": ["a"], "keysecondary": ["x"], "selective": False}, "a", True),
        *[
            ({"key": ["a"], "keysecondary": ["x", "y"], "selectiveLogic": logic}, text, text in fires_on)
            for logic, fires_on in enumerate([("a x", "a x y"), ("a", "a x"), ("a",), ("a x y",)])
            for text in ("a", "a x", "a x y", "x y")
        ],
    ],
)
def test_when_an_entry_fires(book, entry, text, fires):
    assert fired(book(text, lorebook=lorebook(entry | {"content": "0"}))) == ["0"] * fires


def test_keys_are_looked_for_in_the_last_two_messages_unless_an_entry_says(book):
    entries = [{"key": [key], "content": key.upper()} for key in ("one", "two", "three")]
    counted = book(
        "three",
        lorebook=lorebook(*entries, {"key": ["one"], "scanDepth": "3", "content": "DEEP"}),
        chat=history("one", "two"),
    )
    assert fired(counted) == ["TWO", "THREE", "DEEP"]
    assert [part["why"] for part in counted["parts"][:2]] == [
        "Fired by “two” in the message before the last",
        "Fired by “three” in the last message",
    ]


def test_entries_fire_others_and_a_cycle_ends(book):
    entries = [
        {"key": ["red"], "content": "green"},
        {"key": ["green"], "content": "blue red"},
        {"key": ["blue"], "content": "black", "preventRecursion": True},
        {"key": ["black"], "content": "never"},
        {"key": ["green"], "content": "nor this", "excludeRecursion": True},
    ]
    counted = book("red", lorebook=lorebook(*entries))
    assert fired(counted) == ["green", "blue red", "black"]
    assert counted["parts"][1]["why"] == "Fired by “green” in the entry “green”"


def test_under_a_budget_constant_entries_and_higher_orders_go_in_first(book):
    # Each digit is a token.
    entries = [{"key": ["a"], "order": order, "content": str(order) * 10} for order in (7, 9, 8)]
    counted = book(
        "a", "--lore-budget", 25, lorebook=lorebook(*entries, {"constant": True, "order": 1, "content": "1" * 10})
    )
    assert fired(counted) == ["1" * 10, "9" * 10]
    assert [part["why"] for part in counted["parts"] if part["dropped"]] == [
        "Fired by “a” in the last message, but left out for budget"
    ] * 2
    assert "7" not in counted["prompt"]


def test_an_entry_may_ignore_the_budget(book):
    entries = [{"constant": True, "content": "1" * 10}, {"constant": True, "content": "2" * 10, "ignoreBudget": True}]
    assert fired(book("a", "--lore-budget", 5, lorebook=lorebook(*entries))) == ["2" * 10]


def test_a_cards_lorebook_that_also_comes_as_a_file_goes_in_once(book):
    inside = card(character_book={"entries": [{"keys": ["rye"], "content": "Rye sells out."}]})
    file = lorebook({"key": ["rye"], "content": "Rye sells out."}, {"key": ["rye"], "content": "It is dark."})
    assert sorted(fired(book("rye", card=inside, lorebook=file))) == ["It is dark.", "Rye sells out."]


NOVELAI = {
    "lorebookVersion": 5,
    "entries": [{"text": "Rye sells out.", "keys": ["rye"], "enabled": on} for on in (True, False)],
}


@pytest.mark.parametrize(
    "file",
    [
        NOVELAI,
        png(text_chunk("naidata", NOVELAI)),
        {"kind": "memory", "name": "Bread", "entries": [{"entry": "Rye sells out.", "keywords": ["rye"], "weight": 1}]},
        {
            "type": "risu",
            "data": [{"content": "Rye sells out.", "key": "oat, rye", "secondkey": "", "selective": True}],
        },
    ],
    ids=["NovelAI", "NovelAI's picture", "Agnai", "RisuAI"],
)
def test_the_lorebooks_of_other_programs(book, file):
    assert (fired(book("Any rye?", lorebook=file)), fired(book("Any spelt?", lorebook=file))) == (
        ["Rye sells out."],
        [],
    )


def test_a_chance_of_30_percent_fires_about_that_often(book):
    entries = [{"constant": True, "probability": 30, "content": f"entry {number}"} for number in range(400)]
    assert 90 < len(fired(book(lorebook=lorebook(*entries)))) < 150


def test_each_position(book):
    entries = [
        {"constant": True, "position": position, "depth": 1, "content": f"L{position}"}
        for position in (6, 5, 4, 3, 2, 1, 0, 9)
    ]
    note = {"depth_prompt": {"prompt": "NOTE", "depth": 2}}
    plain = card(description="CARD", personality="", scenario="", first_mes="", mes_example="EXAMPLE", extensions=note)
    counted = book("3", card=plain, lorebook=lorebook(*entries), chat=history("1", "2"))
    assert (
        " ".join(part["text"].split("\n")[-1] for part in counted["parts"][:-1])
        == "L0 CARD L1 L9 L5 EXAMPLE L6 1 L2 NOTE L3 2 L4 3"
    )
    assert 'position "9"' in counted["imports"][1]["unused"][0]


def test_inside_a_card_it_has_other_names_and_its_extensions_win(book):
    entries = [
        {
            "keys": ["hi"],
            "content": "AFTER",
            "position": "after_char",
            "insertion_order": "2",
            "selective": True,
            "secondary_keys": [],
            "use_regex": True,
        },
        {
            "keys": ["hi"],
            "content": "MOVED",
            "position": "before_char",
            "insertion_order": 1,
            "extensions": {"position": 1, "case_sensitive": None},
        },
        {"keys": ["hi"], "content": "BEFORE", "enabled": True, "position": "before_char"},
        {"keys": ["hi"], "content": "UNPLACED"},
        {"keys": ["hi"], "content": "OFF", "enabled": False},
        {"keys": ["hi"], "content": "UNMET", "selective": True, "secondary_keys": ["x"]},
        None,
    ]
    counted = book(card=card(description="CARD", personality="", scenario="", character_book={"entries": entries}))
    assert [part["text"] for part in counted["parts"][:5]] == ["BEFORE", "CARD", "MOVED", "AFTER", "UNPLACED"]
    assert len(fired(counted)) == 4


def test_a_pattern_that_would_run_for_ever_is_given_up_and_a_broken_one_reported(book):
    entries = [{"key": ["/(a+)+\\1$/"], "content": f"slow {number}"} for number in range(200)]
    counted = book(
        "a" * 5000 + "!", lorebook=lorebook({"key": ["!", "/(/"], "content": "fine", "order": 200}, *entries)
    )
    assert fired(counted) == ["fine"]
    assert "took too long" in counted["parts"][0]["why"]
    assert '"/(/"' in counted["imports"][0]["unused"][0]


def test_numbers_as_text_and_missing_fields_change_nothing(book):
    clean = lorebook(
        *[
            {"key": ["a"], "content": f"e{number}", "position": number % 2, "order": number // 12}
            for number in range(24)
        ]
    )
    loose = {
        uid: {
            "key": ["a"],
            "content": entry["content"],
            "position": str(entry["position"]),
            "order": str(entry["order"]),
        }
        for uid, entry in clean["entries"].items()
    }
    counted = book("a", lorebook=json.dumps({"entries": loose}).encode("utf-8-sig"))
    assert counted["prompt"] == book("a", lorebook=clean)["prompt"]
    assert fired(counted)[:12] == [f"e{number}" for number in range(0, 24, 2)]
