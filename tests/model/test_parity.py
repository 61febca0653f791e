"""Our odds against transformers' in float32."""

import json
import sys

import pytest
import torch
from fixtures.gguf_files import Type, quantize, reference_model_of, write_gguf
from fixtures.models import (
    GEMMA,
    GRANITE,
    GRANITE_4,
    LLAMA3_ROPE,
    LONG_ROPE,
    PROSE,
    QWEN3,
    YARN,
    download,
    edit_json,
    reference_model,
    reference_scores,
    save_tiny,
    tiny_tokenizer,
)
from fixtures.processor import best_kernels
from fixtures.program import Server, ids_of, seeit
from fixtures.scores import largest_difference, mean_divergence, our_scores
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer


@pytest.fixture(scope="session")
def qwen3():
    try:
        return download(QWEN3)
    except (HfHubHTTPError, LocalEntryNotFoundError):
        pytest.skip(f"the hub refuses {QWEN3}")


def compare(folder, ids, tmp_path):
    """The largest difference in any odds at full precision, and the mean KL divergence with 8 bits."""
    expected = reference_scores(folder, ids)
    largest = largest_difference(our_scores(folder, "full", ids, tmp_path), expected)
    divergence = mean_divergence(our_scores(folder, "int8", ids, tmp_path), expected)
    print(f"largest difference at full precision {largest:.6f}, mean KL with 8 bits {divergence:.6f}")
    return largest, divergence


@pytest.mark.large
@pytest.mark.parametrize("model", ["gpt2", "smol", "qwen3"])
def test_real_models_over_1000_positions(model, request, tmp_path):
    folder = request.getfixturevalue(model)
    ids = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(PROSE).ids[:1000]
    assert len(ids) == 1000
    largest, divergence = compare(folder, ids, tmp_path)
    assert largest <= 0.001
    assert divergence <= 0.01


@pytest.mark.parametrize(
    ("family", "settings"),
    [
        ("llama", {}),
        ("llama", {"dtype": torch.float16, "attention_bias": True, "mlp_bias": True, "tie_word_embeddings": True}),
        ("llama", {"dtype": torch.bfloat16, "shard": "40KB", "head_dim": 32}),
        ("llama", {"rope_parameters": {"rope_type": "llama3", "rope_theta": 500.0, **LLAMA3_ROPE}}),
        ("llama", {"rope_parameters": {"rope_type": "linear", "rope_theta": 500.0, "factor": 3.0}}),
        ("qwen2", {}),
        ("qwen3", {"head_dim": 20, "tie_word_embeddings": True}),
        ("qwen3", {"dtype": torch.bfloat16, "attention_bias": True}),
        ("qwen2", {"sliding_window": 16, "use_sliding_window": False, "use_mrope": False}),  # As R1's Qwen distils.
        ("granite", GRANITE),
        ("granitemoehybrid", GRANITE_4),
        ("qwen2", {"sliding_window": 21, "use_sliding_window": True, "max_window_layers": 1}),
        ("qwen3", {"rope_parameters": YARN}),
        ("qwen3", {"rope_parameters": YARN | {"beta_fast": 4, "truncate": False, "mscale": 2, "mscale_all_dim": 1}}),
        ("mistral", {"sliding_window": 37, "head_dim": 16}),
        ("mistral", {"sliding_window": None}),
        ("gemma3_text", GEMMA),
        (
            "gemma3_text",
            GEMMA | {"query_pre_attn_scalar": 30, "layer_types": ["sliding_attention", "full_attention"] * 3},
        ),
        ("phi3", {"sliding_window": 50}),
        ("phi3", LONG_ROPE),
        ("smollm3", {"num_hidden_layers": 4, "spread": 0.2}),
        ("smollm3", {"no_rope_layers": [0, 1], "use_sliding_window": True, "sliding_window": 9}),
        ("gpt2", {}),
        ("gpt2", {"dtype": torch.float16, "n_inner": 90, "tie_word_embeddings": False, "shard": "40KB"}),
    ],
)
def test_tiny_random_models(family, settings, tmp_path):
    folder = save_tiny(tmp_path / "model", family, **settings)
    largest, divergence = compare(folder, tiny_tokenizer().encode(PROSE)[:256], tmp_path)
    assert largest <= 0.001
    assert divergence <= 0.01


def test_the_older_spelling_of_rope_settings(tiny, tmp_path):
    scaling = {"rope_type": "llama3", **LLAMA3_ROPE}
    edit_json(tiny / "config.json", rope_parameters=None, rope_theta=500.0, rope_scaling=scaling)
    assert compare(tiny, tiny_tokenizer().encode(PROSE)[:256], tmp_path)[0] <= 0.001


def test_the_context_chooses_long_ropes_factors_and_names_the_model(tmp_path):
    folder = save_tiny(tmp_path / "model", "phi3", **LONG_ROPE)
    assert compare(folder, tiny_tokenizer().encode(PROSE)[:64], tmp_path)[0] <= 0.001
    for context, revision in (([], "long-rope"), (["--context", 64], "short-rope")):
        with Server("--model", folder, *context) as server:
            assert server.get("model")["model"]["identity"].endswith(f"@{revision}/int8")


def test_gemma_as_it_is_published_with_its_eyes_and_older_settings(tmp_path):
    folder = save_tiny(tmp_path / "model", "gemma3_text", **GEMMA)
    ids = tiny_tokenizer().encode(PROSE)[:100]
    expected = reference_scores(folder, ids)
    weights = {f"language_model.{name}": each.clone() for name, each in load_file(folder / "model.safetensors").items()}
    save_file(weights | {"vision_tower.head.weight": torch.ones(3)}, folder / "model.safetensors")
    older = {"rope_scaling": {"rope_type": "linear", "factor": 8.0}, "rope_parameters": None, "layer_types": None}
    edit_json(folder / "config.json", **older, tie_word_embeddings=None)
    text = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps({"model_type": "gemma3", "text_config": text}))
    assert largest_difference(our_scores(folder, "full", ids, tmp_path), expected) <= 0.001


@pytest.mark.large
def test_4_bits_lose_no_more_than_llama_cpps_of_the_same_size(smol, tmp_path):
    ids = Tokenizer.from_file(str(smol / "tokenizer.json")).encode(PROSE).ids[:500]
    peer = quantize(write_gguf(smol, tmp_path / "smol.gguf", Type.BF16), "Q4_1")
    with torch.no_grad():
        theirs = reference_model_of(peer, smol)(torch.tensor([ids])).logits[0]
    expected = reference_scores(smol, ids)
    assert mean_divergence(our_scores(smol, "int4", ids, tmp_path), expected) <= mean_divergence(theirs, expected)


@pytest.mark.parametrize("model", ["gpt2", "smol"])
def test_ask_reports_the_models_own_odds_whatever_the_dials(model, request):
    folder = request.getfixturevalue(model)
    dials = ["--temperature", 2, "--top-k", 50, "--seed", 3, "--max-tokens", 24]
    answer = seeit("ask", "--model", folder, "--precision", "full", *dials, "Tell me about the sea.")
    odds = reference_scores(folder, answer["prompt_ids"] + ids_of(answer)).softmax(-1)[
        len(answer["prompt_ids"]) - 1 : -1
    ]
    for token, expected in zip(answer["tokens"], odds, strict=True):
        best = expected.topk(5)
        assert [guess["id"] for guess in token["top"]] == best.indices.tolist()
        assert [guess["p"] for guess in token["top"]] == pytest.approx(best.values.tolist(), abs=0.001)
        assert token["p"] == pytest.approx(expected[token["id"]].item(), abs=0.001)
        assert token["rest"] == pytest.approx(1 - best.values.sum().item(), abs=0.001)
        assert token["rest_count"] == len(expected) - 5
    assert any(token["rank"] > 5 for token in answer["tokens"])


@pytest.mark.parametrize("negative", [None, "A dull report on taxes:"])
def test_cfg_and_the_repeat_penalty_write_what_generate_writes(gpt2, negative):
    flags = ["--cfg-scale", 2, "--repeat-penalty", 1.02, "--order", "transformers", "--max-tokens", 16]
    settings = {"guidance_scale": 2.0, "repetition_penalty": 1.02, "max_new_tokens": 16, "do_sample": False}
    if negative:
        flags += ["--cfg-negative-prompt", negative]
        settings["negative_prompt_ids"] = torch.tensor(
            [Tokenizer.from_file(str(gpt2 / "tokenizer.json")).encode(negative).ids]
        )
    answer = seeit("ask", "--model", gpt2, "--precision", "full", *flags, "The dragon opened its eyes and")
    expected = reference_model(gpt2).generate(torch.tensor([answer["prompt_ids"]]), **settings)
    assert answer["prompt_ids"] + ids_of(answer) == expected[0].tolist()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_kernels_are_the_best_that_the_processor_has(tiny):
    flags = ["--runs", 1, "--prompt-tokens", 1, "--answer-tokens", 2]
    assert seeit("bench", "--model", tiny, *flags)["kernels"] == best_kernels()
