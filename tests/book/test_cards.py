import json
import struct
import zipfile
import zlib

import pytest
from fixtures.program import refusal
from fixtures.roleplay import FIELDS, archive, as_bytes, card, chunk, png, text_chunk

PROMPT = (
    "<|start|>system\nZoë mends clocks.\nShe hums.\n\nZoë's personality: calm\n\nScenario: Ann visits the shop.\n\n"
    "[An example of how Zoë talks]\nAnn: Busy?\nZoë: Always.<|end|>\n"
    "<|start|>assistant\nHello, Ann.<|end|>\n<|start|>user\nHi<|end|>\n<|start|>assistant\n"
)
STALE = card(1, description="Stale.")
WRAPPED = {
    "V1": card(1),
    "V2": card(2),
    "V3": card(3),
    "data wins over stale V1 fields": STALE | card(2),
    "tEXt after the picture": png(text_chunk("chara", card())),
    "zTXt": png(text_chunk("chara", card(), b"zTXt")),
    "iTXt": png(text_chunk("Chara", card(), b"iTXt")),
    "ccv3 wins when it is first": png(text_chunk("ccv3", card(3)), text_chunk("chara", STALE)),
    "ccv3 wins when it is last": png(text_chunk("chara", STALE), text_chunk("ccv3", card(3))),
    "a chunk of megabytes": png(text_chunk("chara", card(creator_notes="n" * 9_000_000))),
    "CHARX": archive({"assets/a.png": png(), "card.json": as_bytes(card(3))}),
    "a byte-order mark and CRLF": json.dumps(card(description=FIELDS["description"].replace("\n", "\r\n")), indent=1)
    .replace("\n", "\r\n")
    .encode("utf-8-sig"),
    "nulls": card(character_book=None, alternate_greetings=None, system_prompt=None, extensions=None, tags=None),
    "wrong types": card(character_book=[1], alternate_greetings=7, system_prompt={"a": 1}, extensions="", tags="a"),
    "half an emoji": card(creator_notes="\ud83d and \\ud83d"),
}


def unused(counted):
    return "\n".join(phrase for imported in counted["imports"] for phrase in imported["unused"])


@pytest.mark.parametrize("form", WRAPPED)
def test_every_form_of_a_card_gives_the_same_book(book, form):
    counted = book(card=WRAPPED[form])
    assert counted["prompt"] == PROMPT
    assert sum(part["tokens"] for part in counted["parts"]) == counted["tokens"]
    assert {part["kind"] for part in counted["parts"] if not part["permanent"]} == {"examples", "greeting"}


def test_what_is_not_used_is_reported_and_stays_out(book):
    counted = book(
        card=card(
            3,
            creator_notes="NOTES",
            system_prompt=["x"],
            extensions={"regex_scripts": [{}]},
            assets=[{"type": "icon", "uri": "https://example.com/a.png"}],
            personality="<script>go()</script>",
        )
    )
    assert "NOTES" not in counted["prompt"]
    for cause in ("creator's notes", '"system_prompt"', "regex_scripts", "Nothing is fetched", "stay plain text"):
        assert cause in unused(counted)


def test_macros_ignore_case_and_an_unknown_one_stays(book):
    description = "{{CHAR}} {{User}} <BOT> <user> {{nosuch::x}}{{// hidden}} "
    description += "{{roll:1d1+2}} {{random:{{char}},{{char}}}}\n\n{{trim}}\n!{{newline}}{{ char }}"
    counted = book("I am {{user}}", card=card(3, description=description, nickname="Zo"))
    assert counted["parts"][0]["text"] == "Zo Ann Zo Ann {{nosuch::x}} 3 Zo!\nZo"
    assert "I am Ann<|end|>" in counted["prompt"]
    assert "{{nosuch}}" in unused(counted)


def test_original_stands_for_the_users_own_prompts(book):
    fields = {"system_prompt": "Be {{char}}. {{original}}", "post_history_instructions": "{{Original}} Rhyme."}
    parts = book("Hi", "--system", "Be kind to {{user}}.", "--post-history", "Be brief.", card=card(**fields))["parts"]
    assert [(part["kind"], part["text"]) for part in (parts[0], parts[-2])] == [
        ("system", "Be Zoë. Be kind to Ann."),
        ("post_history", "Be brief. Rhyme."),
    ]


def test_a_note_stands_at_its_depth_and_examples_are_parted(book):
    history = [{"role": role, "content": text} for role, text in [("user", "1"), ("assistant", "2")]]
    fields = {
        "extensions": {"depth_prompt": {"prompt": "NOTE", "depth": "2"}},
        "mes_example": "<START>\nA\n<start>\nB",
        "alternate_greetings": ["Hey."],
    }
    counted = book("3", "--card-greeting", 2, card=card(**fields), chat=history)
    assert [part["text"] for part in counted["parts"][4:-1]] == ["Hey.", "1", "NOTE", "2", "3"]
    assert counted["parts"][3]["text"] == "[An example of how Zoë talks]\nA\n\n[An example of how Zoë talks]\nB"


def lying_archive():
    """Its directory says that card.json is small."""
    file = bytearray(archive({"card.json": b" " * 40_000_000}))
    struct.pack_into("<I", file, file.rindex(b"PK\1\2") + 24, 10)
    return bytes(file)


def huge_archive():
    file = bytearray(archive({"card.json": as_bytes(card(3)), "a.png": b"x"}, zipfile.ZIP_STORED))
    struct.pack_into("<I", file, file.rindex(b"PK\1\2") + 24, 2**31)
    return bytes(file)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (png, "no character card"),
        (lambda: b"\xff\xd8\xff\xe0 JFIF", "no character card"),
        (lambda: png(text_chunk("chara", card()))[:-40], "cut off"),
        (lambda: as_bytes(card())[:-20], "cut off"),
        (lambda: archive({"card.json": as_bytes(card())})[:-30], "cut off"),
        (lambda: png(chunk(b"tEXt", b"chara\0{not base64}")), "not base64"),
        (lambda: png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(b"A" * 70_000_000))), "limit of 32 MiB"),
        (lambda: archive({"card.json": b" " * 40_000_000}), "limit of 32 MiB"),
        (lying_archive, "card.json"),
        (huge_archive, "limit of 1 GiB"),
        (lambda: archive({"folder/card.json": as_bytes(card())}), "no card.json at its root"),
        (lambda: json.dumps(card()).encode("utf-16"), "not UTF-8"),
        (lambda: b"[" * 100 + b"]" * 100, "nests deeper"),
        (lambda: b"", "empty"),
        (lambda: {"colour": "red"}, "none of their fields"),
        (lambda: {"entries": [{"words": "?", "keys": ["a"]}]}, "no entry with a text"),
        (lambda: {"instruct": {"name": "ChatML"}, "context": {"name": "ChatML"}}, "holds no sampler preset"),
        (lambda: {"entries": [{"content": "a"}]}, "is a lorebook, not a character"),
        (lambda: card(description="{{setvar::x::" + "x" * 1_000_000 + "}}" + "{{.x}}" * 1000), "macros"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(flags, make, cause):
    assert cause in refusal("book", *flags(card=make()), "Hi")


def test_a_charx_that_follows_a_jpeg(book):
    file = b"\xff\xd8\xff\xe0 JFIF \xff\xd9" + archive({"card.json": as_bytes(card(3))})
    counted = book(card=file)
    assert counted["prompt"] == book(card=card(3))["prompt"]
    assert "The portrait" in counted["imports"][0]["used"]
