"""Writes a Llama or Qwen3 folder as a GGUF file with Q8_0 matrices."""

import json
from pathlib import Path

import gguf
from safetensors import safe_open
from transformers import AutoConfig

ARCHITECTURES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "qwen3": (gguf.MODEL_ARCH.QWEN3, "qwen2")}
Q8_0 = gguf.GGMLQuantizationType.Q8_0


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    file = json.loads((folder / "tokenizer.json").read_text())
    plain = {number: text for text, number in file["model"]["vocab"].items()}
    added = {token["id"]: token["content"] for token in file["added_tokens"]}
    texts = plain | added
    kinds = dict.fromkeys(plain, gguf.TokenType.NORMAL) | dict.fromkeys(added, gguf.TokenType.CONTROL)
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list([texts.get(number, f"[PAD{number}]") for number in range(size)])
    writer.add_token_types([kinds.get(number, gguf.TokenType.UNUSED) for number in range(size)])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in file["model"]["merges"]])
    writer.add_add_bos_token(False)


def write_gguf(folder: Path, path: Path) -> None:
    config = AutoConfig.from_pretrained(folder)
    architecture, word_rules = ARCHITECTURES[config.model_type]
    writer = gguf.GGUFWriter(path, config.model_type)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_key_length(config.head_dim)
    writer.add_value_length(config.head_dim)
    writer.add_rope_dimension_count(config.head_dim)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_tokenizer_pre(word_rules)
    writer.add_eos_token_id(config.eos_token_id)
    add_tokenizer(writer, folder, config.vocab_size)

    names = gguf.get_tensor_name_map(architecture, config.num_hidden_layers)
    with safe_open(folder / "model.safetensors", "pt") as file:
        for name in list(file.keys()):
            weights = file.get_tensor(name).float()
            if config.model_type == "llama" and name.endswith(("q_proj.weight", "k_proj.weight")):
                # llama.cpp turns neighbouring numbers together, where transformers pairs a head's two halves.
                halves = weights.reshape(-1, 2, config.head_dim // 2, config.hidden_size)
                weights = halves.transpose(1, 2).reshape(weights.shape)
            new_name = names.get_name(name, try_suffixes=(".weight",))
            if weights.dim() == 1:
                writer.add_tensor(new_name, weights.numpy())
            else:
                writer.add_tensor(new_name, gguf.quantize(weights.numpy(), Q8_0), raw_dtype=Q8_0)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
