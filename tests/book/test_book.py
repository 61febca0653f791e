import json

import pytest
from fixtures.models import edit_json
from fixtures.program import refusal, run, seeit
from transformers import AutoTokenizer


def words(count):
    return "word" + " word" * (count - 1)


def write_chat(folder, texts):
    messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(texts)]
    (folder / "chat.json").write_text(json.dumps(messages))
    return folder / "chat.json", messages


def reference_ids(model, messages):
    return AutoTokenizer.from_pretrained(model).apply_chat_template(messages, add_generation_prompt=True)["input_ids"]


def tokens_by_kind(book):
    kinds = dict.fromkeys((part["kind"] for part in book["parts"]), 0)
    for part in book["parts"]:
        kinds[part["kind"]] += 0 if part["dropped"] else part["tokens"]
    return kinds


def test_the_worked_example_is_9100_tokens_and_the_templates(smol, tmp_path):
    chat, history = write_chat(tmp_path, [words(150)] * 20)
    parts = ["--character", words(3000), "--greeting", words(600), "--system", words(2500)]
    book = seeit("book", "--model", smol, "--context", 24000, "--chat", chat, *parts)
    opening = [
        {"role": "system", "content": f"{words(2500)}\n\n{words(3000)}"},
        {"role": "assistant", "content": words(600)},
    ]
    expected = reference_ids(smol, [*opening, *history, {"role": "user", "content": ""}])
    assert (book["prompt_ids"], book["tokens"]) == (expected, len(expected))
    assert tokens_by_kind(book) == {
        **{"system": 2500, "character": 3000, "greeting": 600, "history": 3000, "message": 0},
        "template": len(expected) - 9100,
    }


def test_every_part_stands_in_its_place(smol):
    names = ["system", "character", "persona", "lore", "memories", "examples", "greeting", "post-history", "prefill"]
    flags = [text for name in names for text in (f"--{name}", name.upper())]
    book = seeit("book", "--model", smol, *flags, "--note", "NOTE", "a<|im_end|>b")
    assert book["prompt"] == (
        "<|im_start|>system\nSYSTEM\n\nCHARACTER\n\nPERSONA\n\nLORE\n\nMEMORIES\n\nEXAMPLES<|im_end|>\n"
        "<|im_start|>assistant\nGREETING<|im_end|>\n<|im_start|>user\nNotes from earlier in this chat:\n- NOTE\n\n"
        "a<|im_end|>b\n\nPOST-HISTORY<|im_end|>\n<|im_start|>assistant\nPREFILL"
    )
    assert book["token_texts"].count("<|im_end|>") == 3
    temporary = [part["kind"] for part in book["parts"] if not part["permanent"]]
    assert temporary == ["examples", "greeting", "whiteboard"]


def test_the_oldest_messages_drop_and_the_rest_is_what_transformers_would_send(smol, tmp_path):
    chat, history = write_chat(tmp_path, [f"Message {number}: {words(20)}" for number in range(40)])
    book = seeit("book", "--model", smol, "--context", 400, "--answer-room", 50, "--chat", chat, "--system", "S", "Hi")
    dropped = [part["dropped"] for part in book["parts"] if part["kind"] == "history"]
    kept = dropped.count(False)
    assert 0 < kept < 40
    assert dropped == [True] * (40 - kept) + [False] * kept
    messages = [{"role": "system", "content": "S"}, *history[-kept:], {"role": "user", "content": "Hi"}]
    assert book["prompt_ids"] == reference_ids(smol, messages)
    assert book["tokens"] + 50 + book["free"] == 400


@pytest.mark.parametrize(
    ("character", "message", "cause"),
    [
        (300, 5, "The book's permanent text (Character 300) does not fit"),
        (120, 120, "The new message with the permanent text (Character 120) does not fit"),
    ],
)
def test_what_does_not_fit_is_named_with_the_shortfall(smol, character, message, cause):
    flags = ["--model", smol, "--context", 200, "--answer-room", 10, "--character", words(character)]
    sent = reference_ids(
        smol, [{"role": "system", "content": words(character)}, {"role": "user", "content": words(message)}]
    )
    said = refusal("book", *flags, words(message))
    assert cause in said
    assert f"{len(sent) + 10 - 200} more than the context of 200" in said
    assert "The new message alone does not fit" in refusal("book", *flags, words(400))
    book = seeit("book", *flags, "--temporary", "character", words(message))
    assert [part["kind"] for part in book["parts"] if part["dropped"]] == ["character"]


def test_counts_hold_where_the_tokenizer_normalises_and_the_template_rewrites(tiny, tmp_path):
    edit_json(tiny / "tokenizer.json", normalizer={"type": "NFC"})
    (tiny / "chat_template.jinja").write_text(
        "{% for m in messages %}<|start|>{{ m.content.split('</think>')[-1] }}<|end|>{% endfor %}"
    )
    texts = ["e\u0301" * 30, "hidden</think>shown"]
    book = seeit("book", "--model", tiny, "--chat", write_chat(tmp_path, texts)[0], "the end")
    tokenizer = AutoTokenizer.from_pretrained(tiny)
    size = lambda text: len(tokenizer.encode(text, add_special_tokens=False))  # noqa: E731
    assert [part["tokens"] for part in book["parts"]] == [size("é" * 30), 0, size("the end"), 6 + size("shown")]


def test_a_greeting_goes_through_a_template_that_wants_the_user_first(tiny):
    (tiny / "chat_template.jinja").write_text(
        "{% if messages[0].role != 'user' %}{{ raise_exception('User first') }}{% endif %}"
        "{% for m in messages %}[{{ m.content }}]{% endfor %}"
    )
    assert seeit("book", "--model", tiny, "--greeting", "Hello", "Hi")["prompt"] == "[][Hello][Hi]"


def test_a_part_from_a_file_as_windows_saves_it(smol, tmp_path):
    (tmp_path / "lore.txt").write_bytes(b"\xef\xbb\xbfOne.\r\nTwo.\r\n")
    printed = run("book", "--model", smol, "--prompt", "--lore", f"@{tmp_path / 'lore.txt'}").stdout.decode()
    assert printed == seeit("book", "--model", smol, "--lore", "One.\nTwo.")["prompt"]


def test_a_base_model_is_sent_the_text_alone(gpt2):
    book = seeit("book", "--model", gpt2, "Hello world")
    assert (book["prompt_ids"], book["context"]) == ([15496, 995], 1024)
    assert "needs a chat template" in refusal("book", "--model", gpt2, "--lore", "Dragons.", "Hello")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--context", 3], "context must be from 16"),
        (["--temporary", "message"], "always permanent"),
        (["--permanent", "plot"], 'no part named "plot"'),
        (["--chat", __file__], "not valid JSON"),
    ],
)
def test_bad_flags(tiny, flags, cause):
    assert cause in refusal("book", "--model", tiny, *flags)
