"""A damaged or unsupported GGUF file gets a message that names the cause."""

import os
import random
import struct

import gguf
import numpy as np
import pytest
from fixtures.gguf_files import Type, setting, write_gguf
from fixtures.program import refusal, run

NO_LLAMA_SERVER = {"PATH": "", "SEEIT_LLAMA_SERVER": ""}


def message_for(path):
    return refusal("ask", "--model", path, "Hi", env=NO_LLAMA_SERVER)


def with_number(data, at, number):
    return data[:at] + struct.pack("<Q", number) + data[at + 8 :]


def after(data, text):
    return data.index(text) + len(text)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "It is empty"),
        (lambda data: data[:20], "cut short"),
        (lambda data: data[:3000], "cut short"),
        (lambda data: data[:-100], "cut short, or still downloading"),
        (lambda data: bytes(len(data)), "only half downloaded"),
        (lambda data: data[:3000].ljust(len(data), b"\0"), "download that has not finished"),
        (lambda data: data[: len(data) // 2].ljust(len(data), b"\0"), "download that has not finished"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (lambda data: b"<!DOCTYPE html>", "a web page"),
        (lambda data: b"GGUF\x01\0\0\0" + data[8:], "version 1"),
        (lambda data: b"GGUF\0\0\0\x03" + data[8:], "big-endian"),
        (lambda data: with_number(data, 8, 2**60), "claims 1152921504606846976 tensors"),
        (lambda data: with_number(data, 16, 2**60), "settings"),
        (lambda data: with_number(data, 24, 2**63), "bytes of text"),
        (lambda data: with_number(data, after(data, b"ggml.tokens") + 8, 2**40), "items"),
        (lambda data: with_number(data, after(data, b"token_embd.weight") + 4, 2**62), "makes no sense"),
        (lambda data: with_number(data, after(data, b"blk.1.ffn_up.weight") + 24, 0), "overlap"),
        (lambda data: data[:-2000] + b"\xff" * 2000, "not a finite number"),
    ],
)
def test_a_damaged_file(wide_gguf, tmp_path, damage, cause):
    (tmp_path / "bad.gguf").write_bytes(damage(wide_gguf.read_bytes()))
    message = message_for(tmp_path / "bad.gguf")
    assert "bad.gguf" in message
    assert cause in message


def odd_blocks(writer):
    writer.add_tensor("blk.0.extra.weight", np.zeros((1, 66), np.uint8), raw_dtype=Type.IQ2_XXS)


@pytest.mark.parametrize(
    ("change", "cause", "servable"),
    [
        (setting("general.architecture", "clip"), "a projector", False),
        (setting("general.type", "adapter"), "an adapter", False),
        (setting("general.architecture", "rwkv7"), 'architecture "rwkv7"', True),
        (setting("llama.expert_count", 8), "mixture of 8 experts", True),
        (setting("llama.ssm.state_size", 16), "state-space layers", True),
        (setting("tokenizer.ggml.pre", "next-year"), 'word-splitting rule "next-year"', True),
        (setting("tokenizer.ggml.model", "bert"), 'kind of tokenizer "bert"', True),
        (setting("llama.attention.clamp_kqv", 8.0), '"llama.attention.clamp_kqv": 8', True),
        (setting("llama.logit_scale", 2.0), "llama.logit_scale", True),
        (setting("llama.rope.scaling.attn_factor", 2.0), "rope.scaling.attn_factor", True),
        (setting("tokenizer.ggml.normalizer.lowercase", True), "normalizer.lowercase", True),
        (setting("llama.pooling_type", 3), "an embedding model", False),
        (odd_blocks, "block type IQ2_XXS", True),
        (setting("llama.block_count", 3), "lack blk.2.attn_norm.weight", False),
        (setting("llama.block_count", "two"), '"block_count" must be a whole number', False),
        (setting("tokenizer.ggml.eos_token_id", 9999), "eos_token_id", False),
    ],
)
def test_a_file_that_is_not_for_us(wide_folder, tmp_path, change, cause, servable):
    path = write_gguf(wide_folder, tmp_path / "it's odd.gguf", change=change)
    message = message_for(path)
    assert cause in message
    assert (f"llama-server and run `seeit serve --model '{tmp_path}/it'\\''s odd.gguf'`" in message) == servable


def test_a_model_too_big_for_memory_is_refused_before_it_is_read(wide_folder, tmp_path):
    rows, columns, layers = 2**24, 256, 40
    writer = gguf.GGUFWriter(tmp_path / "huge.gguf", "llama")
    small = gguf.GGUFReader(write_gguf(wide_folder, tmp_path / "small.gguf"))
    for name, field in small.fields.items():
        if name.startswith(("llama.", "tokenizer.")):
            value = {"llama.feed_forward_length": rows, "llama.block_count": layers}.get(name, field.contents())
            writer.add_key_value(name, value, *field.types)
    tensors = {tensor.name: tuple(map(int, tensor.shape[::-1])) for tensor in small.tensors}
    shapes = {
        name.replace("blk.0", f"blk.{layer}"): shape for name, shape in tensors.items() for layer in range(layers)
    }
    shapes = {name: tuple(rows if size == 2 * columns else size for size in shape) for name, shape in shapes.items()}
    norms = sorted(shapes, key=lambda name: len(shapes[name]))
    for name in norms:
        writer.add_tensor_info(name, shapes[name], np.float32, 4 * int(np.prod(shapes[name])))
    for write in (
        writer.write_header_to_file,
        writer.write_kv_data_to_file,
        writer.write_ti_data_to_file,
        writer.close,
    ):
        write()
    with (tmp_path / "huge.gguf").open("ab") as file:
        file.write(b"\x3f" * 100_000)
    os.truncate(tmp_path / "huge.gguf", 13 * rows * columns * layers)  # The rest is a hole, and takes no room.
    assert "too little memory: the weights need" in message_for(tmp_path / "huge.gguf")
    (tmp_path / "huge.gguf").unlink()


def test_random_damage_to_a_header_never_crashes(wide_folder, tmp_path):
    original = write_gguf(wide_folder, tmp_path / "model.gguf").read_bytes()
    places = [*range(700), *range(original.index(b"chat_template"), original.rindex(b".weight") + 40)]
    chance = random.Random(1)
    for _ in range(60):
        data = bytearray(original)
        data[chance.choice(places)] = chance.choice([0, 1, 2, 9, 12, 128, 255])
        (tmp_path / "model.gguf").write_bytes(data)
        assert run(
            "ask", "--model", tmp_path / "model.gguf", "--max-tokens", 1, "Hi", env=NO_LLAMA_SERVER
        ).returncode in (0, 1)
