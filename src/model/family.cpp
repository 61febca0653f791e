#include "model/family.h"

#include <fmt/ranges.h>

#include "model/unsupported.h"

namespace seeit {
namespace {

TensorNames llama_names() {
  return {.token_embeddings = "embed_tokens",
          .final_norm = "norm",
          .layers = "layers",
          .attention_norm = "input_layernorm",
          .qkv = {"self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"},
          .query_norm = "self_attn.q_norm",
          .key_norm = "self_attn.k_norm",
          .attention_output = "self_attn.o_proj",
          .mlp_norm = "post_attention_layernorm",
          .mlp_up = {"mlp.gate_proj", "mlp.up_proj"},
          .mlp_down = "mlp.down_proj"};
}

TensorNames granite4_names() {
  TensorNames names = llama_names();
  names.mlp_up = {"shared_mlp.input_linear"};
  names.mlp_down = "shared_mlp.output_linear";
  return names;
}

TensorNames phi3_names() {
  TensorNames names = llama_names();
  names.qkv = {"self_attn.qkv_proj"};
  names.mlp_up = {"mlp.gate_up_proj"};
  return names;
}

TensorNames gemma3_names() {
  TensorNames names = llama_names();
  names.attention_update_norm = "post_attention_layernorm";
  names.mlp_norm = "pre_feedforward_layernorm";
  names.mlp_update_norm = "post_feedforward_layernorm";
  names.gains_lack_one = true;
  return names;
}

TensorNames gpt2_names() {
  return {.token_embeddings = "wte",
          .position_embeddings = "wpe",
          .final_norm = "ln_f",
          .layers = "h",
          .attention_norm = "ln_1",
          .qkv = {"attn.c_attn"},
          .attention_output = "attn.c_proj",
          .mlp_norm = "ln_2",
          .mlp_up = {"mlp.c_fc"},
          .mlp_down = "mlp.c_proj",
          .transposed = true};
}

// Each row says only how its family differs from Llama.
std::vector<Family> all_families() {
  using enum Family::Bias;
  return {
      {.type = "llama", .read_settings = read_llama_settings, .names = llama_names()},
      {.type = "mistral",
       .read_settings = read_mistral_settings,
       .names = llama_names(),
       .usual = R"({"max_position_embeddings": 131072, "num_key_value_heads": 8, "sliding_window": 4096})"},
      {.type = "qwen2",
       .read_settings = read_qwen_settings,
       .names = llama_names(),
       .usual = R"({"max_position_embeddings": 32768, "sliding_window": 4096, "max_window_layers": 28})",
       .qkv_bias = kAlways,
       .attention_output_bias = kNever,
       .mlp_bias = kNever},
      {.type = "qwen3",
       .read_settings = read_qwen_settings,
       .names = llama_names(),
       .usual = R"({"max_position_embeddings": 32768, "sliding_window": 4096, "max_window_layers": 28,
                    "head_dim": 128})",
       .normalizes_queries_and_keys = true,
       .mlp_bias = kNever},
      {.type = "gemma3_text",
       .read_settings = read_gemma3_settings,
       .names = gemma3_names(),
       .usual = R"({"max_position_embeddings": 131072, "vocab_size": 262208, "num_attention_heads": 8,
                    "num_key_value_heads": 4, "head_dim": 256, "query_pre_attn_scalar": 256,
                    "sliding_window": 4096, "rope_theta": 1e6, "tie_word_embeddings": true,
                    "rope_local_base_freq": 1e4})",
       .rope_settings = gemma3_ropes,
       .activation = Activation::kGeGlu,
       .normalizes_queries_and_keys = true,
       .mlp_bias = kNever},
      {.type = "phi3",
       .read_settings = read_mistral_settings,
       .names = phi3_names(),
       .usual = R"({"max_position_embeddings": 4096, "original_max_position_embeddings": 4096,
                    "rms_norm_eps": 1e-5})",
       .rope_settings = partial_rope},
      {.type = "smollm3",
       .read_settings = read_smollm3_settings,
       .names = llama_names(),
       .usual = R"({"max_position_embeddings": 32768, "num_key_value_heads": 4, "rope_theta": 2e6,
                    "tie_word_embeddings": true})"},
      {.type = "granite", .read_settings = read_granite_settings, .names = llama_names()},
      {.type = "granitemoehybrid",
       .read_settings = read_granite4_settings,
       .names = granite4_names(),
       .mlp_bias = kNever,
       .recommended = false},  // Most models of this type have experts or Mamba layers, and are refused.
      {.type = "gpt2",
       .read_settings = read_gpt2_settings,
       .names = gpt2_names(),
       .usual = R"({"tie_word_embeddings": true})",
       .rope_settings = no_rope,
       .norm = NormKind::kLayer,
       .activation = Activation::kGelu,
       .qkv_bias = kAlways,
       .attention_output_bias = kAlways,
       .mlp_bias = kAlways},
  };
}

}  // namespace

const Family& family_of(std::string_view type) {
  static const std::vector<Family> families = all_families();
  std::vector<std::string_view> recommended;
  for (const Family& family : families) {
    if (family.type == type) return family;
    if (family.recommended) recommended.push_back(family.type);
  }
  throw Unsupported("The architecture {} is not supported. The built-in engine runs {} and {}.",
                    excerpt(type), fmt::join(recommended.begin(), recommended.end() - 1, ", "),
                    recommended.back());
}

}  // namespace seeit
