"""The smallest GGUF files that run: one with each kind of tokenizer."""

import tempfile
from pathlib import Path

import gguf
import numpy as np
from fixtures.gguf_files import Type, finish

WIDTH = 32
MATRICES = {"attn_q": 2, "attn_k": 2, "attn_v": 2, "ffn_gate": 1, "ffn_up": 1}


def add_tokenizer(writer, sentence_piece):
    texts = ["t", "h", "th", "<|end|>"]
    writer.add_tokenizer_model("llama" if sentence_piece else "gpt2")
    writer.add_tokenizer_pre("llama-bpe")
    writer.add_token_merges(["t h"])
    writer.add_eos_token_id(3)
    if sentence_piece:
        texts += [f"<0x{byte:02X}>" for byte in range(256)]
        writer.add_token_scores([0.0] * len(texts))
    else:
        writer.add_token_types([1, 1, 1, 3])
    writer.add_token_list(texts)


def seed(architecture, kind, sentence_piece):
    with tempfile.TemporaryDirectory() as scratch:
        writer = gguf.GGUFWriter(Path(scratch) / "seed.gguf", architecture)
        sizes = {"block_count": 1, "context_length": 8, "embedding_length": WIDTH, "feed_forward_length": 1}
        sizes |= {"attention.head_count": 1, "attention.key_length": 2}
        sizes |= {"attention.sliding_window": 1} if architecture == "llama" else {}
        for name, size in sizes.items():
            writer.add_uint32(f"{architecture}.{name}", size)
        writer.add_rope_scaling_type(gguf.RopeScalingType.YARN)
        writer.add_rope_scaling_factor(2)
        add_tokenizer(writer, sentence_piece)
        for name, rows in ({"token_embd": 4} | {f"blk.0.{name}": rows for name, rows in MATRICES.items()}).items():
            writer.add_tensor(f"{name}.weight", gguf.quantize(np.eye(rows, WIDTH), kind), raw_dtype=kind)
        for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
            writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float16))
        for name, columns in (("attn_output", 2), ("ffn_down", 1)):
            writer.add_tensor(f"blk.0.{name}.weight", np.ones((WIDTH, columns), np.float16))
        return finish(writer).read_bytes()


GGUF_SEEDS = [seed("llama", Type.Q4_1, True), seed("llama", Type.Q8_0, False), seed("granite", Type.Q5_0, False)]
