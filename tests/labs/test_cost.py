import json

import pytest
from fixtures.models import reference_model
from fixtures.program import refusal, seeit


def cost(model, context, *flags):
    return seeit("cost", "--model", model, "--device", "h100-sxm", "--context", context, *flags)


@pytest.mark.parametrize(
    ("model", "devices", "billions", "kv_bytes", "empty_ms", "long_ms"),
    [("llama-3.1-8b", 1, 8.03, 131_072, 4.8, 6.0), ("llama-3.1-70b", 2, 70.55, 327_680, 21.1, 22.6)],
)
def test_the_worked_figures(model, devices, billions, kv_bytes, empty_ms, long_ms):
    empty, long = (cost(model, context, "--devices", devices) for context in (0, 32_000))
    assert (round(empty["weight_bytes"] / 2e9, 2), empty["kv_bytes_per_token"]) == (billions, kv_bytes)
    assert (round(empty["decode_ms"], 1), round(long["decode_ms"], 1)) == (empty_ms, long_ms)
    assert (long["fits"], long["decode"]["bound"]) == (True, "memory")


def test_prefill_turns_compute_bound_and_memory_runs_out():
    assert round(cost("llama-3.1-8b", 1000)["prefill_ms"], 1) == 16.2
    # 989 TFLOPS over 3.35 TB/s is 295 tokens.
    assert [cost("llama-3.1-8b", tokens)["prefill"]["bound"] for tokens in (295, 296)] == ["memory", "compute"]
    assert [cost("llama-3.1-70b", 0, "--bits", bits)["fits"] for bits in (16, 8)] == [False, True]
    assert [cost("llama-3.1-8b", tokens)["fits"] for tokens in (480_000, 490_000)] == [True, False]
    assert round(cost("llama-3.1-8b", 0, "--bandwidth-gbs", 100)["decode_ms"], 1) == 160.6


def test_any_config(smol, tmp_path):
    weights = reference_model(smol).num_parameters()
    assert (cost(smol, 1)["weights"], cost(smol, 1)["weights_estimated"]) == (weights, False)
    config = json.loads((smol / "config.json").read_text()) | {"model_type": "olmo"}
    (path := tmp_path / "config.json").write_text(json.dumps(config), encoding="utf-8-sig")
    assert (cost(path, 1)["weights"], cost(path, 1)["weights_estimated"]) == (weights, True)
    path.write_text(json.dumps(config | {"num_local_experts": 8}))
    assert "num_local_experts" in refusal("cost", "--model", path, "--context", 1)


def test_a_token_reads_only_its_experts_and_a_prompt_all_of_them(tmp_path):
    """Qwen3-30B-A3B's card gives 30.5 billion weights, of which 3.3 are active."""
    shape = {"hidden_size": 2048, "intermediate_size": 6144, "num_hidden_layers": 48, "vocab_size": 151_936}
    shape |= {"num_attention_heads": 32, "num_key_value_heads": 4, "head_dim": 128}
    shape |= {"num_experts": 128, "num_experts_per_tok": 8, "moe_intermediate_size": 768}
    (path := tmp_path / "config.json").write_text(json.dumps({"model_type": "qwen3_moe"} | shape))
    result = cost(path, 100)
    assert (round(result["weights"] / 1e9, 1), int(result["active_weights"] / 1e8)) == (30.5, 33)
    read = 2 * result["active_weights"] + 100 * 48 * 2 * 4 * 128 * 2
    assert result["decode_ms"] == pytest.approx(read / 3350e6)
    assert result["prefill_ms"] == pytest.approx(2 * result["weights"] / 3350e6)


def test_a_state_does_not_grow_and_only_layers_with_attention_have_a_cache(tmp_path):
    shape = {"hidden_size": 1024, "intermediate_size": 3584, "num_hidden_layers": 24, "vocab_size": 248_320}
    shape |= {"num_attention_heads": 8, "num_key_value_heads": 2, "linear_num_value_heads": 16}
    (path := tmp_path / "config.json").write_text(json.dumps({"model_type": "qwen3_5_text"} | shape))
    for tokens in (1, 100_000):
        result = cost(path, tokens)
        assert result["cache_bytes"] == tokens * 6 * 2 * 2 * 256 * 2
        assert result["state_bytes"] == 18 * (16 * 128 * 128 + 3 * 3 * 2048) * 4


@pytest.mark.parametrize(
    ("flag", "value"), [("--device", "abacus"), ("--devices", 0), ("--tflops", 0), ("--bits", "nan")]
)
def test_bad_figures_are_named(flag, value):
    assert str(value) in refusal("cost", "--model", "llama-3.1-8b", "--context", 1, flag, value)
