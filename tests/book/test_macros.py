"""SillyTavern's macros. `make test-peers` holds the same rules to SillyTavern itself."""

import time

import pytest
from fixtures.program import Server, refusal
from fixtures.roleplay import card, lorebook, upload

CASES = [
    ("{{setvar::x::1}}{{random::is {{getvar::x}} ok::is {{getvar::x}} ok}}", "is 1 ok"),
    ("{{setvar::a::{{reverse::{{pick::{{user}}}}é}}}}{{getvar::a}}", "énnA"),
    ("{{if user}}yes{{else}}no{{/if}} {{if !{{user}}}}yes{{else}}no{{/if}} {{if::off::yes}}.", "yes no ."),
    ("{{if 0}}{{if 1}}a{{else}}b{{/if}}{{else}}{{if 0}}c{{else}}d{{/if}}{{/if}}", "d"),
    ("{{if .no}}{{.n = 1}}{{/if}}{{hasvar::n}}", "false"),
    ("{{if 1}}\n    one\n      two\n{{/if}}|{{#if 1}} kept {{/if}}", "one\n  two| kept "),
    ("{{.n = 5}}{{.n++}} {{.n -= 2}}{{.n}} {{.n > 3}} {{.n == 04}} {{$n ?? none}}", "6 4 true false none"),
    ("{{.a ||= first}} {{.a ??= second}} {{.b || {{char}}}} {{.a += !}}{{.a}}", "first first Zoë first!"),
    ("{{setvar::n::007}}{{getvar::n}} {{setvar::n::0.1}}{{addvar::n::0.2}}{{getvar::n}}", "7 0.30000000000000004"),
    ("{{setvar x}}\n  a::b\n{{/setvar}}{{.x}}", "a::b"),
    ("{{setvarkey::l::1::b}}{{addvar::l::c}}{{getvar::l}} {{getvarkey::l::2}}", '[null,"b","c"] c'),
    ("a{{// one {{user}} }}{{//}}two\nthree{{///}}b", "ab"),
    ("a\n\n{{trim}}\r\nb{{trim}} c {{/trim}}{{space::2}}{{newline::2}}d", "abc  \n\nd"),
    ("{{random:a\\,b, a\\,b}} {{roll 1d1+2}} {{roll:nonsense}}", "a,b 3 "),
    ("\\{\\{user\\}\\} {{{user}}} {{ user }} {{user {{char}}", "{{user}} {Ann} Ann {{user Zoë"),
    (
        '{{nosuch::{{user}}}} {{user::x}} {{/if}} {{"a": {"b": 1}}}',
        '{{nosuch::Ann}} {{user::x}} {{/if}} {{"a": {"b": 1}}}',
    ),
    ("<GROUP> {{notChar}} {{lastMessageId}} {{lastGenerationType}}", "Zoë Ann 1 normal"),
]


def sent(book, text, **fields):
    return book(card=card(description=f"[{text}]", **fields))["parts"][0]["text"][1:-1]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_what_a_text_becomes(book, text, expected):
    assert sent(book, text) == expected


def test_the_clock_is_written_as_sillytavern_writes_it(book, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    text = "{{date}}|{{time_UTC+0}}|{{datetimeformat ddd [the] DD.M.YY}}"
    expected = lambda: time.strftime("%B %-d, %Y|%-I:%M %p|%a the %d.%-m.%y", time.gmtime())  # noqa: E731
    assert (before := expected(), sent(book, text), expected())[1] in (before, expected())


def test_a_greeting_can_set_a_variable_for_the_description(book):
    assert sent(book, "{{.mood}}", first_mes="{{.mood = merry}}Hello.") == "merry"


def test_the_import_names_an_unknown_macro_at_any_depth_and_no_known_one(book):
    counted = book(card=card(description="{{if .a}}{{random::{{nosuch}}}}{{else}}{{$b}}{{/if}}"))
    assert [phrase for phrase in counted["imports"][0]["unused"] if "macro" in phrase] == [
        "The macro {{nosuch}} is not known, and stays as typed"
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{reverse::" * 50_000 + "}}" * 50_000, "more than 64 deep"),
        ("{{.a = x}}" + "{{.a += {{.a}}}}" * 40, "passes the limit"),
    ],
    ids=["deep", "doubling"],
)
def test_a_text_past_the_limits_is_refused(flags, text, cause):
    assert cause in refusal("book", *flags(card=card(description=text)), "Hi")


def test_many_open_braces_and_blocks_take_no_long_time(flags, book):
    lore = lorebook(
        {"constant": True, "content": "{{if a " * 100_000}, {"constant": True, "content": "{{if a}}" * 100_000}
    )
    assert len(book(lorebook=lore)["parts"]) > 1


def test_stop_strings_and_the_prefill_are_filled_in_too(tiny_original, tmp_path):
    with Server("--model", tiny_original, env={"SEEIT_HOME": str(tmp_path)}) as server:
        character = upload(server, card(1, description="", mes_example=""))["id"]
        body = {"play": {"character": character, "user": "Ann"}, "parts": {"prefill": {"text": "{{char}}:"}}}
        answer = server.ask("Hi", book=body, dials={"max_tokens": 1, "stop": ["\n{{user}}:"]})
    assert (answer["dials"]["stop"], answer["prefill"]) == (["\nAnn:"], "Zoë:")
