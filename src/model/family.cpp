#include "model/family.h"

#include <fmt/ranges.h>

#include "model/settings.h"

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
      {.type = "qwen2",
       .read_settings = read_llama_settings,
       .names = llama_names(),
       .qkv_bias = kAlways,
       .attention_output_bias = kNever,
       .mlp_bias = kNever,
       .usual_context = 32768},
      {.type = "qwen3",
       .read_settings = read_llama_settings,
       .names = llama_names(),
       .normalizes_queries_and_keys = true,
       .mlp_bias = kNever,
       .usual_context = 32768,
       .usual_head_size = 128},
      {.type = "granite", .read_settings = read_granite_settings, .names = llama_names()},
      {.type = "granitemoehybrid",
       .read_settings = read_granite4_settings,
       .names = granite4_names(),
       .mlp_bias = kNever,
       .recommended = false},  // Most models of this type have experts or Mamba layers, and are refused.
      {.type = "gpt2",
       .read_settings = read_gpt2_settings,
       .names = gpt2_names(),
       .norm = NormKind::kLayer,
       .activation = Activation::kGelu,
       .qkv_bias = kAlways,
       .attention_output_bias = kAlways,
       .mlp_bias = kAlways,
       .usual_context = 1024,
       .usually_tied_output = true},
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
  throw Error("The architecture \"{}\" is not supported. Use a {} or {} model, or a served engine.", type,
              fmt::join(recommended.begin(), recommended.end() - 1, ", "), recommended.back());
}

}  // namespace seeit
