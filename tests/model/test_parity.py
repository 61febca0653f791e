"""Our odds against transformers' in float32."""

import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from fixtures.models import (
    PROSE,
    QWEN3,
    download,
    edit_json,
    reference_model,
    reference_scores,
    save_tiny,
    tiny_tokenizer,
)
from fixtures.processor import best_kernels
from fixtures.program import BUILD, PATIENCE, ids_of, seeit
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from tokenizers import Tokenizer

LLAMA3_ROPE = {"factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0, "original_max_position_embeddings": 64}
GRANITE = {"embedding_multiplier": 3.0, "attention_multiplier": 0.11, "residual_multiplier": 0.4, "logits_scaling": 2.5}
GRANITE_4 = {
    "layer_types": ["attention"] * 2,
    "num_local_experts": 0,
    "position_embedding_type": "rope",
    "shared_intermediate_size": 90,
    "mamba_n_heads": 12,
}


@pytest.fixture(scope="session")
def qwen3():
    try:
        return download(QWEN3)
    except (HfHubHTTPError, LocalEntryNotFoundError):
        pytest.skip(f"the hub refuses {QWEN3}")


def compare(folder, ids, tmp_path):
    """The largest difference in any odds at full precision, and the mean KL divergence with 8 bits."""
    (tmp_path / "ids.json").write_text(json.dumps(ids))
    expected = reference_scores(folder, ids).log_softmax(-1)

    def log_odds(precision):
        out = tmp_path / "scores"
        subprocess.run(
            [BUILD / "dump_scores", folder, precision, tmp_path / "ids.json", out], check=True, timeout=PATIENCE
        )
        scores = torch.from_numpy(np.fromfile(out, np.float32)).view(expected.shape)
        out.unlink()
        return scores.double().log_softmax(-1)

    largest = (log_odds("full").exp() - expected.exp()).abs().max().item()
    divergence = (expected.exp() * (expected - log_odds("int8"))).sum(-1).mean().item()
    print(f"largest difference at full precision {largest:.6f}, mean KL with 8 bits {divergence:.6f}")
    return largest, divergence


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
        ("granitemoehybrid", GRANITE | GRANITE_4),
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
