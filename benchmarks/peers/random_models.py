"""Models with random weights, which measure speed only. As a program, it saves the quick one in a folder."""

import sys
from pathlib import Path

import torch
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast, logging

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
from fixtures.models import SMOL, download
from fixtures.vocabularies import tiktoken_encoding

logging.disable_progress_bar()

QWEN3_SHAPE = {
    "vocab_size": 151936,
    "hidden_size": 1024,
    "intermediate_size": 3072,
    "num_hidden_layers": 28,
    "num_attention_heads": 16,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "max_position_embeddings": 40960,
    "rope_theta": 1e6,
    "tie_word_embeddings": True,
}
QWEN35_SHAPE = {
    "vocab_size": 248320,
    "hidden_size": 1024,
    "intermediate_size": 3584,
    "num_hidden_layers": 24,
    "num_attention_heads": 8,
    "num_key_value_heads": 2,
    "head_dim": 256,
    "linear_num_value_heads": 16,
    "max_position_embeddings": 262144,
    "tie_word_embeddings": True,
}
QWEN3_PLAIN_TOKENS = 151643
QWEN3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def printable(token: bytes) -> str:
    """How a byte-level vocabulary writes a token."""
    return token.decode("latin-1").translate(STAND_INS)


UNPRINTABLE = [byte for byte in range(256) if byte <= 0x20 or 0x7F <= byte <= 0xA0 or byte == 0xAD]
STAND_INS = {byte: 256 + index for index, byte in enumerate(UNPRINTABLE)}


def qwen3_sized_tokenizer() -> PreTrainedTokenizerFast:
    """The first tokens of o200k_base with a merge for each, so that it takes as long to load as Qwen's."""
    encoding = tiktoken_encoding("o200k_base")
    vocabulary = {printable(encoding.decode_single_token_bytes(rank)): rank for rank in range(QWEN3_PLAIN_TOKENS)}
    merges = []
    for token in vocabulary:
        halves = [(token[:cut], token[cut:]) for cut in range(1, len(token))]
        if known := [pair for pair in halves if all(half in vocabulary for half in pair)]:
            merges.append(min(known, key=lambda pair: max(vocabulary[half] for half in pair)))
    tokenizer = Tokenizer(models.BPE(vocabulary, merges, ignore_merges=True))
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(QWEN3_WORDS), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|endoftext|>"])
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="<|endoftext|>")


def save(folder: Path, config: AutoConfig, tokenizer: PreTrainedTokenizerFast) -> Path:
    torch.manual_seed(1)
    AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def save_qwen3_shape(folder: Path) -> Path:
    config = AutoConfig.for_model("qwen3", eos_token_id=QWEN3_PLAIN_TOKENS, **QWEN3_SHAPE)
    return save(folder, config, qwen3_sized_tokenizer())


def save_qwen35_shape(folder: Path) -> Path:
    config = AutoConfig.for_model("qwen3_5_text", eos_token_id=QWEN3_PLAIN_TOKENS, **QWEN35_SHAPE)
    return save(folder, config, qwen3_sized_tokenizer())


SHAPES = {"qwen3-0.6b-shape": save_qwen3_shape, "qwen3.5-0.8b-shape": save_qwen35_shape}


def save_qwen3_vocabulary(folder: Path) -> Path:
    """As many scores as Qwen3 gives, from one small layer."""
    shape = QWEN3_SHAPE | {"hidden_size": 128, "intermediate_size": 128, "num_hidden_layers": 1}
    config = AutoConfig.for_model("qwen3", eos_token_id=QWEN3_PLAIN_TOKENS, **shape)
    return save(folder, config, qwen3_sized_tokenizer())


def save_quick(folder: Path) -> Path:
    """SmolLM2's tokens at far over 100 a second, which leaves the cores to the browser."""
    smol = download(SMOL)
    shape = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "head_dim": 64}
    config = AutoConfig.from_pretrained(smol, num_attention_heads=1, num_key_value_heads=1, **shape)
    return save(folder, config, AutoTokenizer.from_pretrained(smol))


if __name__ == "__main__":
    save_quick(Path(sys.argv[1]))
