"""Timers, groups, triggers and variables. tests/peers holds the same rules against SillyTavern itself."""

import pytest
from book.test_lore import fired, history
from fixtures.program import Server
from fixtures.roleplay import card, lorebook, upload


def turns_in(book, entry, *questions):
    """For each question of a chat, whether the entry goes in. Each exchange is two messages."""
    said = [text for question in questions for text in (question, "Hm.")]
    lore = lorebook({"key": ["bell"], "scanDepth": 1, "content": "LORE"} | entry)
    return "".join(
        "x" if fired(book(said[at], lorebook=lore, chat=history(*said[:at]))) else "." for at in range(0, len(said), 2)
    )


@pytest.mark.parametrize(
    ("entry", "questions", "expected"),
    [
        ({"sticky": 3}, "bell no no no", "xx.."),
        ({"sticky": 4}, "bell bell no no", "xx.."),
        ({"sticky": 5}, "no bell no no no", ".xxx."),
        ({"cooldown": 3}, "bell bell bell bell", "x.x."),
        ({"sticky": 3, "cooldown": 3}, "bell bell bell bell bell", "xx..x"),
        ({"delay": 4}, "bell bell bell", "..x"),
    ],
)
def test_timers_count_messages(book, entry, questions, expected):
    assert turns_in(book, entry, *questions.split()) == expected


def test_a_cooldown_keeps_its_rhythm_in_a_chat_too_long_to_scan_again(book):
    lore = lorebook({"constant": True, "cooldown": 4, "content": "LORE"})
    sent = [bool(fired(book(lorebook=lore, chat=history(*["Hm."] * 2 * turn)))) for turn in range(430, 434)]
    assert sent == [True, False, True, False]


def group(*entries):
    return lorebook(*({"key": ["a"], "group": "g", "content": f"E{n}"} | entry for n, entry in enumerate(entries)))


@pytest.mark.parametrize(
    ("entries", "winners"),
    [
        ([{"order": 9}, {"groupOverride": True, "order": 1}, {"groupOverride": True, "order": 2}], ["E2"]),
        ([{"groupWeight": 0}, {"groupWeight": 1}], ["E1"]),
        ([{"useGroupScoring": True, "groupOverride": True}, {"key": ["a", "b"]}], ["E1"]),
        ([{"groupOverride": True}, {"group": "h, g"}, {"group": "i"}], ["E0", "E2"]),
        ([{}, {"key": ["E0"], "groupOverride": True}], ["E0"]),
    ],
)
def test_one_entry_of_a_group_goes_in(book, entries, winners):
    counted = book("a b", lorebook=group(*entries))
    assert fired(counted) == winners
    assert any('another of the group "g"' in part["why"] for part in counted["parts"] if part["kind"] == "lore")


def test_a_sticky_entry_keeps_its_group(book):
    lore = group({"key": ["first"], "sticky": 9}, {"groupOverride": True})
    assert fired(book("a", lorebook=lore, chat=history("first", "Hm."))) == ["E0"]


def test_entries_that_wait_for_recursion_come_in_by_levels(book):
    waiting = [{"key": ["a"], "delayUntilRecursion": level, "content": f"L{level}"} for level in (1, 3)]
    assert fired(book("a", lorebook=lorebook({"key": ["a"], "content": "NOW"}, *waiting))) == ["NOW", "L1", "L3"]


@pytest.mark.parametrize(
    ("switch", "fields"),
    [
        ("matchCharacterDescription", {"description": "A harp."}),
        ("matchCharacterPersonality", {"personality": "A harp."}),
        ("matchScenario", {"scenario": "A harp."}),
        ("matchCreatorNotes", {"creator_notes": "A harp."}),
        ("matchCharacterDepthPrompt", {"extensions": {"depth_prompt": {"prompt": "A harp."}}}),
    ],
)
def test_an_entry_may_look_in_the_card(book, switch, fields):
    lore = lorebook({"key": ["harp"], switch: True, "content": "ON"}, {"key": ["harp"], "content": "OFF"})
    counted = book(card=card(**fields), lorebook=lore)
    assert (fired(counted), counted["imports"][1]["unused"]) == (["ON"], [])


def preset_of(*prompts):
    prompts = [{"identifier": f"p{number}"} | prompt for number, prompt in enumerate(prompts)]
    order = [{"identifier": prompt["identifier"]} for prompt in prompts] + [{"identifier": "chatHistory"}]
    return {"prompts": prompts, "prompt_order": [{"order": order}]}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("{{setvar::mood::glad, {{user}}}}", "I am {{getvar::mood}}.", "I am glad, Ann."),
        ("{{setvar::n::2}}{{addvar::n::1.5}}", "{{getvar::n}} {{incvar::n}} {{decvar::m}}", "3.5 4.5 -1"),
        ("{{setvar::s::a}}{{addvar::s::b}}", "[{{GETVAR::s}}{{getglobalvar::s}}]", "[ab]"),
        ("{{setvar::loop::{{getvar::loop}}!}}", "{{getvar::loop}}", "!"),
        ("", "{{lastUserMessage}}|{{lastCharMessage}}|{{charDescription}}", "Hi|Hello, Ann.|CARD"),
    ],
)
def test_variables_and_the_chats_own_macros(book, first, second, expected):
    counted = book(card=card(description="CARD"), preset=preset_of({"content": first}, {"content": second}))
    assert counted["parts"][0]["text"] == expected
    assert not [phrase for file in counted["imports"] for phrase in file["unused"] if "macro" in phrase]


def test_an_entry_that_is_left_out_sets_no_variable(book):
    lore = lorebook({"constant": True, "probability": 0, "content": "x{{setvar::v::set}}"})
    assert book(lorebook=lore, preset=preset_of({"content": "[{{getvar::v}}]"}))["parts"][0]["text"] == "[]"


def test_a_prompt_may_forbid_the_card_to_replace_it(book):
    main = {"identifier": "main", "content": "PRESET"}
    texts = [
        book(card=card(system_prompt="CARD"), preset=preset_of(main | {"forbid_overrides": forbids}))["parts"][0][
            "text"
        ]
        for forbids in (False, True)
    ]
    assert texts == ["CARD", "PRESET"]


def test_a_retry_is_a_swipe_to_triggers(tiny_original, tmp_path):
    lore = lorebook({"constant": True, "triggers": ["swipe"], "content": "AGAIN"})
    preset = preset_of({"content": "FIRST", "injection_trigger": ["normal", "impersonate"]})
    with Server("--model", tiny_original, env={"SEEIT_HOME": str(tmp_path)}) as server:
        prompts = upload(server, preset)
        assert any('"impersonate"' in phrase for phrase in prompts["unused"])
        body = {"book": {"play": {"lorebooks": [upload(server, lore)["id"]], "prompts": prompts["id"]}}}
        first = server.ask("Hi", dials={"max_tokens": 1}, **body)
        again = server.ask("Hi", dials={"max_tokens": 1}, beside=first["id"], **body)
        books = [server.post(f"answers/{answer['id']}/book")["parts"] for answer in (first, again)]
    assert [[part["text"] for part in parts[:-1]] for parts in books] == [["FIRST", "Hi"], ["AGAIN", "Hi"]]
