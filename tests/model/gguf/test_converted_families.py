"""Each family, taken through llama.cpp's converter, gives transformers' odds and llama.cpp's prompt ids."""

import json
import shutil

import gguf
import pytest
from fixtures.engines import ONE_THREAD, fetch, llama_server
from fixtures.gguf_files import Type, setting, write_gguf
from fixtures.models import (
    CHAT_TEMPLATE,
    GEMMA,
    GRANITE,
    GRANITE_4,
    LLAMA3_ROPE,
    LONG_ROPE,
    PROSE,
    YARN,
    edit_json,
    reference_scores,
    save_tiny,
    tiny_tokenizer,
    use_sentence_piece,
    with_whole_characters,
)
from fixtures.program import Server, refusal, seeit
from fixtures.scores import largest_difference, our_scores

IDS = tiny_tokenizer().encode(PROSE)[:200]
QUESTION = "It's 12345 o'clock,  naïve 東京!"
BUILT_IN = ("--engine", "builtin")
SMOLLM3 = {"num_hidden_layers": 4}


def save_with_a_real_tokenizer(folder, family, words, request, **settings):
    """`words` names SentencePiece, or a published model whose tokenizer is borrowed."""
    if words == "pieces":
        return use_sentence_piece(save_tiny(folder, family, **settings))
    lender = request.getfixturevalue(words)
    own = json.loads((lender / "config.json").read_text())
    save_tiny(
        folder, family, **settings, **{name: own[name] for name in ("vocab_size", "bos_token_id", "eos_token_id")}
    )
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copyfile(lender / name, folder / name)
    edit_json(folder / "tokenizer_config.json", chat_template=None)
    return folder


def llama_cpps_prompt(url, question):
    messages = [{"role": "user", "content": question}]
    prompt = json.loads(fetch(f"{url}/apply-template", {"messages": messages}))["prompt"]
    return json.loads(fetch(f"{url}/tokenize", {"content": prompt, "add_special": True}))["tokens"]


def our_prompt(path, *flags, env=None):
    return seeit("ask", "--model", path, *flags, "--max-tokens", 1, QUESTION, env=env)["prompt_ids"]


@pytest.mark.parametrize(
    ("family", "words", "settings"),
    [
        ("llama", "smol", {"rope_parameters": {"rope_type": "llama3", "rope_theta": 500.0, **LLAMA3_ROPE}}),
        ("llama", "pieces", {"attention_bias": True, "mlp_bias": True, "tie_word_embeddings": True}),
        ("mistral", "pieces", {"sliding_window": None, "head_dim": 16}),
        ("qwen2", "smol", {}),
        ("qwen3", "smol", {"head_dim": 32, "rope_parameters": YARN}),
        ("gemma3_text", "pieces", GEMMA),
        ("phi3", "pieces", LONG_ROPE | {"pad_token_id": 0}),
        ("smollm3", "smol", SMOLLM3),
        ("granite", "smol", GRANITE),
        ("granitemoehybrid", "smol", GRANITE_4 | {"hidden_size": 96, "intermediate_size": 90}),
        ("gpt2", "gpt2", {}),
    ],
)
def test_each_family(family, words, settings, request, tmp_path):
    folder = save_with_a_real_tokenizer(tmp_path / "model", family, words, request, **settings)
    if family == "gpt2":
        edit_json(folder / "config.json", n_ctx=256)  # Published ones have it, and the converter needs it.
    expected = reference_scores(folder, IDS)
    rule = (
        "qwen2" if family == "qwen2" else None
    )  # transformers gives that family its own rule, whatever the file says.
    for fuse_qkv in (True, False):
        path = write_gguf(folder, tmp_path / f"{fuse_qkv}.gguf", Type.F32, rule=rule, fuse_qkv=fuse_qkv)
        assert largest_difference(our_scores(path, "full", IDS, tmp_path), expected) <= 0.001
    with llama_server(path) as (url, _):
        assert our_prompt(path, *BUILT_IN) == llama_cpps_prompt(url, QUESTION)


def test_the_converter_does_fuse(tiny, tmp_path):
    path = write_gguf(tiny, tmp_path / "model.gguf", Type.F32, fuse_qkv=True)
    assert "blk.0.attn_qkv.weight" in [tensor.name for tensor in gguf.GGUFReader(path).tensors]


@pytest.mark.parametrize(
    ("family", "settings"),
    [
        ("qwen3", {"rope_parameters": YARN | {"beta_fast": 4, "truncate": False, "attention_factor": 1.7}}),
        ("smollm3", SMOLLM3 | {"no_rope_layers": [0, 1, 1, 0]}),
        ("smollm3", SMOLLM3 | {"no_rope_layers": [1, 1, 1, 1]}),
        ("granitemoehybrid", GRANITE_4 | {"hidden_size": 96}),
    ],
)
def test_settings_that_llama_cpp_writes_and_does_not_read(family, settings, tmp_path):
    folder = save_tiny(tmp_path / "model", family, **settings)
    path = write_gguf(folder, tmp_path / "model.gguf", Type.F32)
    assert largest_difference(our_scores(path, "full", IDS, tmp_path), reference_scores(folder, IDS)) <= 0.001


@pytest.mark.parametrize("start", ["", "{{ bos_token }}"])
def test_a_prompt_has_one_start_token_whether_or_not_the_template_writes_it(start, tiny, tmp_path):
    path = write_gguf(use_sentence_piece(tiny, template=start + CHAT_TEMPLATE), tmp_path / "model.gguf", Type.F32)
    ours = our_prompt(path, *BUILT_IN)
    with llama_server(path) as (url, _):
        assert ours == llama_cpps_prompt(url, QUESTION)
    assert (ours[0], ours.count(1)) == (1, 1)


def test_a_file_with_no_word_rule_is_refused_unless_its_architecture_has_only_one(tiny, tmp_path):
    without = setting("tokenizer.ggml.pre", None)
    llama = write_gguf(tiny, tmp_path / "llama.gguf", Type.F32, change=without)
    for flags in (BUILT_IN, ()):
        assert "tokenizer.ggml.pre" in refusal("ask", "--model", llama, *flags, "Hi", env=ONE_THREAD)
    folder = with_whole_characters(save_tiny(tmp_path / "qwen", "qwen2"))
    qwen = write_gguf(folder, tmp_path / "qwen.gguf", Type.F32, change=without)
    with llama_server(write_gguf(folder, tmp_path / "named.gguf", Type.F32, rule="qwen2")) as (url, _):
        assert our_prompt(qwen, *BUILT_IN) == our_prompt(qwen, env=ONE_THREAD) == llama_cpps_prompt(url, QUESTION)


def test_a_file_with_no_template_is_a_base_model_on_llama_server_too(tiny, tmp_path):
    path = write_gguf(
        with_whole_characters(tiny), tmp_path / "base.gguf", Type.F32, change=setting("tokenizer.chat_template", None)
    )
    with llama_server(path) as (url, _):
        for flags in (("--engine", url), ("--model", path)):
            with Server(*flags, env=ONE_THREAD) as server:
                model = server.get("model")["model"]
            assert (model["engine"]["kind"], model["chats"]) == ("llama-server", False)
