import json
import random
import subprocess
from pathlib import Path

import pytest
from fixtures.gguf_files import TOOLS, VOCABULARIES, setting, write_gguf
from fixtures.models import PROSE, edit_json, sentence_piece_json, use_sentence_piece
from fixtures.program import refusal, run, seeit
from fixtures.vocabularies import tiktoken_encoding
from tokenizers import AddedToken, Regex, Tokenizer, normalizers, pre_tokenizers, processors

PIECES = [
    *["नमस्ते", "क्षत्रिय", "வணக்கம்", "مرحباً", "שלום", "你好，世界", "こんにちは", "한국어", "Привет", "ΟΔΟΣ", "ภาษาไทย"],
    *["café", "cafe\u0301", "Ångström", "\u212b", "ﬁ", "①", "½", "٣", "ǅ", "İ", "ſ", "'S", "'LL", "n't", "'ſ"],
    *["👩🏽‍🚀", "🇮🇳", "❤️", "\u200d", "\ufdd0", "\ufffd", "3.35", "1234567", "x²", "snake_case", "camelCaseHTTP"],
    *[" ", "  ", "    ", "\t", "\n", "\n\n", "\r\n", "\r", "\x0b", "\x0c", "\x1c", "\x85", "\xa0", "\u180e"],
    *["\u2003", "\u2028", "\u3000", "\u200b", "\x00", "\x04", "\x7f", "if (a != b) {", "});", "//", "...", "/"],
    *["<|endoftext|>", "<|im_start|>", "<|im_", "<mask>", "<maskless>", "<tag>", "<s>", "</s>", "▁", "▁▁", "<0x41>"],
]
CORPUS = "".join(
    ["x", *random.Random(1).choices(PIECES, k=40_000), PROSE, Path(json.__file__).read_text(), "ab" * 20_000]
)

# The pattern that Llama 3 cuts words with. Qwen's takes one digit at a time.
WORDS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|"
WORDS += r" ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"


def assert_same_ids(folder):
    expected = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(CORPUS).ids
    assert seeit("tokenize", "--model", folder, stdin=CORPUS.encode())["ids"] == expected


@pytest.mark.parametrize("model", ["gpt2", "smol"])
def test_real_tokenizers_give_hugging_faces_ids(model, request):
    assert_same_ids(request.getfixturevalue(model))


def split_by(pattern):
    return pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(pattern), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )


@pytest.mark.parametrize("style", ["qwen", "llama3", "granite", "prefix space", "stripping"])
def test_tokenizer_features_give_hugging_faces_ids(style, gpt2, tmp_path):
    tokenizer = Tokenizer.from_file(str(gpt2 / "tokenizer.json"))
    if style == "qwen":
        tokenizer.normalizer = normalizers.NFC()
        tokenizer.pre_tokenizer = split_by(WORDS.replace("{1,3}", ""))
    elif style == "llama3":
        tokenizer.pre_tokenizer = split_by(WORDS)
        start = processors.TemplateProcessing(single="<|endoftext|> $A", special_tokens=[("<|endoftext|>", 50256)])
        tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), start])
    elif style == "granite":  # Its own pattern matches everything; this one leaves out digits.
        split = pre_tokenizers.Split(Regex(r" ?\p{L}+|[^\p{L}\p{N}]"), "removed", invert=True)
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([split, pre_tokenizers.ByteLevel(False, use_regex=False)])
    elif style == "prefix space":
        tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC()])
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Digits(), pre_tokenizers.ByteLevel()])
    else:
        tokenizer.add_special_tokens([AddedToken("<mask>", lstrip=True, rstrip=True, normalized=False)])
        tokenizer.add_tokens(["<maskless>", "<tag>"])
    content = json.loads(tokenizer.to_str())
    if style == "llama3":  # With merges missing, only ignore_merges reaches the long tokens.
        content["model"] |= {"ignore_merges": True, "merges": content["model"]["merges"][:20_000]}
    (tmp_path / "tokenizer.json").write_text(json.dumps(content))
    assert_same_ids(tmp_path)


MARKS = {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}
METASPACE = {"type": "Metaspace", "replacement": "▁", "split": False}
SENTENCE_PIECE_STYLES = {
    "llama 2": {"normalizer": {"type": "Sequence", "normalizers": [{"type": "Prepend", "prepend": "▁"}, MARKS]}},
    "mistral": {"normalizer": None, "pre_tokenizer": METASPACE | {"prepend_scheme": "first"}},
    "split": {"normalizer": None, "pre_tokenizer": METASPACE | {"prepend_scheme": "always", "split": True}},
    "gemma": {
        "pre_tokenizer": {
            "type": "Split",
            "pattern": {"String": " "},
            "behavior": "MergedWithPrevious",
            "invert": False,
        }
    },
}


@pytest.mark.parametrize("style", SENTENCE_PIECE_STYLES)
def test_sentence_piece_gives_hugging_faces_ids(style, tmp_path):
    tokenizer = Tokenizer.from_str(json.dumps(json.loads(sentence_piece_json(2000)) | SENTENCE_PIECE_STYLES[style]))
    tokenizer.add_special_tokens([AddedToken("<mask>", rstrip=True, normalized=False)])
    tokenizer.add_tokens([AddedToken("▁▁", normalized=False), AddedToken("<tag>", normalized=True)])
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    assert_same_ids(tmp_path)


def assert_llama_cpps_ids(path, tmp_path):
    text = CORPUS[:30_000] + PROSE[:5000]  # It takes quadratic time over special tokens.
    (tmp_path / "text").write_bytes(text.encode())
    command = [TOOLS / "llama-tokenize", "--model", path, "--file", tmp_path / "text", "--ids", "--no-escape"]
    expected = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert seeit("tokenize", "--model", path, tmp_path / "text")["ids"] == expected


@pytest.mark.parametrize("rule", ["gpt-2", "smollm", "qwen2", "dbrx", "llama-bpe", "tekken", "gpt-4o", "default"])
def test_a_gguf_files_word_rule_gives_llama_cpps_ids(rule, gpt2, tiny, tmp_path):
    content = json.loads((gpt2 / "tokenizer.json").read_text())
    content["model"]["merges"] = content["model"]["merges"][:20_000]  # Only some rules reach the long tokens then.
    content["model"]["type"] = "BPE"
    (tiny / "tokenizer.json").write_text(json.dumps(content))
    edit_json(tiny / "config.json", vocab_size=50_300)
    assert_llama_cpps_ids(write_gguf(tiny, tmp_path / "model.gguf", rule=rule, vocab_only=True), tmp_path)


@pytest.mark.parametrize("name", ["llama-bpe", "llama-spm", "phi-3", "qwen2", "qwen35", "gemma-4", "gpt-2", "refact"])
def test_real_vocabularies_give_llama_cpps_ids(name, tmp_path):
    assert_llama_cpps_ids(VOCABULARIES / f"ggml-vocab-{name}.gguf", tmp_path)


@pytest.mark.parametrize(
    "change",
    [lambda _: None, setting("tokenizer.ggml.add_space_prefix", False)],
)
def test_a_gguf_files_sentence_piece_gives_llama_cpps_ids(change, tiny, tmp_path):
    path = write_gguf(use_sentence_piece(tiny, 2000), tmp_path / "model.gguf", change=change, vocab_only=True)
    assert_llama_cpps_ids(path, tmp_path)


@pytest.mark.parametrize("ours", ["gpt2", "o200k_base"])
def test_built_in_vocabularies_give_tiktokens_ids(ours):
    result = seeit("tokenize", "--vocab", ours, stdin=CORPUS.encode())
    assert result["ids"] == tiktoken_encoding(ours).encode_ordinary(CORPUS)
    assert result["vocabulary"] == tiktoken_encoding(ours).n_vocab


def test_files_as_people_save_them(tmp_path):
    file = tmp_path / "text.txt"
    file.write_text("Hello world", encoding="utf-8-sig")
    assert seeit("tokenize", "--vocab", "gpt2", file)["ids"] == [15496, 995]
    assert run("tokenize", "--vocab", "gpt2", file).stdout.decode().split() == ["15496", "Hello", "995", "·world"]
    assert seeit("tokenize", "--vocab", "gpt2")["ids"] == []
    for encoding in ("utf-16", "cp1252"):
        file.write_text("café", encoding=encoding)
        assert "is not UTF-8" in refusal("tokenize", "--vocab", "gpt2", file)
    assert "No such file" in refusal("tokenize", "--vocab", "gpt2", tmp_path / "missing")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model": {"type": "Unigram"}}, "Unigram is not supported"),
        ({"model": {"type": "BPE", "byte_fallback": True}}, "byte_fallback without SentencePiece"),
        ({"model": {"vocab": {"a": 0}, "merges": ["a b"]}}, "not in the vocabulary"),
        ({"model": {"vocab": {"a": 2**40}, "merges": []}}, "token id"),
        ({"normalizer": {"type": "Lowercase"}}, "Lowercase is not supported"),
        ({"pre_tokenizer": {"type": "Metaspace"}}, "Metaspace with another mark"),
        ({"pre_tokenizer": None}, "without a ByteLevel step"),
        ({"post_processor": {"type": "BertProcessing"}}, "BertProcessing is not supported"),
    ],
)
def test_an_unsupported_tokenizer_is_refused_by_name(tiny, change, cause):
    edit_json(tiny / "tokenizer.json", **change)
    message = refusal("tokenize", "--model", tiny, stdin=b"hello")
    assert "tokenizer.json" in message
    assert cause in message
