"""A damaged or unsupported model gets a message that names the cause, and never wrong numbers."""

import os
import random
import resource
import sys
from contextlib import suppress
from http.client import HTTPException

import pytest
import torch
from fixtures.models import edit_json, save_tiny
from fixtures.program import PATIENCE, Server, refusal, run, seeit
from safetensors.torch import load_file, save_file


def odds(folder, **options):
    answer = seeit("ask", "--model", folder, "--max-tokens", 4, "Hi", **options)
    return [token["p"] for token in answer["tokens"]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "mamba"}, '"mamba" is not supported'),
        ({"hidden_act": "relu"}, "hidden_act"),
        ({"model_type": "mixtral", "num_local_experts": 8}, "mixture of experts"),
        ({"model_type": "gemma2"}, "run `vllm serve "),
        ({"layer_types": ["mamba", "attention"]}, "state-space layers"),
        ({"rope_parameters": {"rope_type": "longrope", "short_factor": [1]}}, "must have 6 numbers"),
        ({"rope_scaling": {"type": "dynamic", "factor": 2}}, "dynamic"),
        ({"partial_rotary_factor": 0.5}, "partial_rotary_factor"),
        ({"use_sliding_window": True}, "use_sliding_window"),
        ({"layer_types": ["sliding_attention"]}, "sliding_attention"),
        ({"quantization_config": {"bits": 4}}, "quantization_config"),
        ({"hidden_size": None}, '"hidden_size" is missing'),
        ({"hidden_size": "72"}, "must be a whole number"),
        ({"num_attention_heads": 0}, "num_attention_heads"),
        ({"num_key_value_heads": 4}, "cannot share"),
        ({"intermediate_size": 128}, "has the shape"),
        ({"num_hidden_layers": 3}, "lack layers.2"),
        ({"num_hidden_layers": 1}, "no place for the weights model.layers.1"),
    ],
)
def test_a_bad_config(tiny, change, cause):
    edit_json(tiny / "config.json", **change)
    assert cause in refusal("ask", "--model", tiny, "Hi")


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("model.safetensors", lambda data: data[:-100], "cut short"),
        ("model.safetensors", lambda data: b"", "only 0 bytes"),
        ("model.safetensors", lambda data: b"\xff" * 8 + data[8:], "header claims"),
        ("model.safetensors", lambda data: data[:8] + b"?" + data[9:], "not valid JSON"),
        ("model.safetensors", lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("config.json", lambda data: data[:50], "not valid JSON"),
        ("config.json", lambda data: b"[" * 100_000, "nests deeper"),
        ("tokenizer.json", lambda data: data[:500], "not valid JSON"),
        ("generation_config.json", lambda data: b'{"eos_token_id": "two"}', "eos_token_id"),
    ],
)
def test_a_damaged_file(tiny, name, damage, cause):
    (tiny / name).write_bytes(damage((tiny / name).read_bytes()))
    message = refusal("ask", "--model", tiny, "Hi")
    assert name in message
    assert cause in message


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_missing_file(tiny, name):
    (tiny / name).unlink()
    assert name in refusal("ask", "--model", tiny, "Hi")


def test_a_missing_or_stray_shard(tmp_path):
    folder = save_tiny(tmp_path, "llama", shard="40KB")
    shard = min(folder.glob("model-*"))
    shard.unlink()
    assert shard.name in refusal("ask", "--model", folder, "Hi")
    edit_json(folder / "model.safetensors.index.json", weight_map={"a": "../elsewhere.safetensors"})
    assert "own folder" in refusal("ask", "--model", folder, "Hi")


@pytest.mark.parametrize("precision", ["int8", "full"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda weights: weights * float("nan"), "not a finite number"),
        (lambda weights: weights.sign() * 3e38, "overflowed"),
        (lambda weights: weights.to(torch.int8), "stored as I8"),
    ],
)
def test_bad_weights(tiny, precision, change, cause):
    weights = load_file(tiny / "model.safetensors")
    weights["model.layers.0.mlp.up_proj.weight"] = change(weights["model.layers.0.mlp.up_proj.weight"])
    save_file({name: tensor.clone() for name, tensor in weights.items()}, tiny / "model.safetensors")
    assert cause in refusal("ask", "--json", "--model", tiny, "--precision", precision, "Hi")


def test_random_damage_to_a_header_never_crashes(tiny):
    original = (tiny / "model.safetensors").read_bytes()
    chance = random.Random(1)
    for _ in range(40):
        data = bytearray(original)
        data[chance.randrange(int.from_bytes(original[:8], "little"))] = chance.choice(b'0129-,"[]{}F')
        (tiny / "model.safetensors").write_bytes(data)
        assert run("ask", "--model", tiny, "--max-tokens", 1, "Hi").returncode in (0, 1)


def test_the_8_bit_cache_is_made_once_and_never_trusted_blindly(tiny, tmp_path):
    env = {"SEEIT_HOME": str(tmp_path / "home")}
    first = odds(tiny, env=env)
    [cached] = (tmp_path / "home").rglob("*.int8")
    made, content = cached.stat().st_ino, cached.read_bytes()
    assert odds(tiny, env=env) == first
    assert cached.stat().st_ino == made

    for damaged in (content[:1000], content[:100] + bytes(400) + content[500:]):
        cached.write_bytes(damaged)
        assert odds(tiny, env=env) == first

    doubled = {name: 2 * tensor for name, tensor in load_file(tiny / "model.safetensors").items()}
    save_file(doubled, tiny / "model.safetensors")
    assert odds(tiny, env=env) == odds(tiny, env={"SEEIT_HOME": str(tmp_path / "fresh")}) != first


def test_a_cache_that_cannot_be_written_only_costs_time(tiny):
    result = run("ask", "--model", tiny, "--max-tokens", 1, "Hi", env={"SEEIT_HOME": os.devnull})
    assert result.returncode == 0
    assert "made again at the next start" in result.stderr.decode()


@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces an address-space limit")
def test_too_little_memory(gpt2):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (450 << 20, 450 << 20))

    message = refusal("ask", "--model", gpt2, "--precision", "full", "--threads", 1, "Hi", preexec_fn=limit)
    assert "too little memory" in message
    assert "--precision int8" in message


def test_packed_weights_that_are_cut_short_under_a_running_wall_are_named(tiny, tmp_path, capfd):
    server = Server("--model", tiny, env={"SEEIT_HOME": str(tmp_path)})
    server.__exit__()
    server = Server("--model", tiny, env={"SEEIT_HOME": str(tmp_path)})
    [cached] = tmp_path.rglob("*.int8")
    os.truncate(cached, 0)
    with suppress(ConnectionError, HTTPException):
        server.post("answers", question="Hi")
    server.process.communicate(timeout=PATIENCE)
    assert server.process.returncode == 1
    assert f"{cached} was cut short" in capfd.readouterr().err
    assert odds(tiny, env={"SEEIT_HOME": str(tmp_path)}) == odds(tiny)


def test_the_packings_used_longest_ago_make_room(tiny, tmp_path):
    folder = tmp_path / "cache/weights"
    folder.mkdir(parents=True)
    for age, name in enumerate(["new.stored", "old.int8"]):
        (folder / name).touch()
        os.truncate(folder / name, 9 * 10**9)  # It is a hole, and takes no room.
        os.utime(folder / name, (0, 1000 - age))
    odds(tiny, env={"SEEIT_HOME": str(tmp_path)})
    assert ((folder / "new.stored").exists(), (folder / "old.int8").exists()) == (True, False)
