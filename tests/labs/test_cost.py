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


@pytest.mark.parametrize(
    ("flag", "value"), [("--device", "abacus"), ("--devices", 0), ("--tflops", 0), ("--bits", "nan")]
)
def test_bad_figures_are_named(flag, value):
    assert str(value) in refusal("cost", "--model", "llama-3.1-8b", "--context", 1, flag, value)
