#include "model/family.h"

#include <fmt/ranges.h>

#include "model/unsupported.h"

namespace seeit {
namespace {

TensorNames gpt2_names() {
  return {.token_embeddings = "wte",
          .final_norm = "ln_f",
          .layers = "h",
          .mixer_norm = "ln_1",
          .qkv = "attn.c_attn",
          .attention_output = "attn.c_proj",
          .mlp_norm = "ln_2",
          .mlp_up = "mlp.c_fc",
          .mlp_down = "mlp.c_proj",
          .transposed = true};
}

Family qwen35_family(std::string_view type, bool has_experts) {
  return {.type = type,
          .read_settings = has_experts ? read_qwen35_experts_settings : read_qwen35_settings,
          .names = {.gains_lack_one = true},
          .usual = R"({"max_position_embeddings": 32768, "head_dim": 256, "partial_rotary_factor": 0.25})",
          .rope_settings = partial_rope,
          .design = {.normalizes_queries_and_keys = true,
                     .gates_attention = true,
                     .gates_mlp_beside_experts = has_experts},
          .mlp_bias = Family::Bias::kNever,
          .has_experts = has_experts};
}

// Each row says only how its family differs from Llama.
std::vector<Family> make_families() {
  using enum Family::Bias;
  return {
      {.type = "llama", .read_settings = read_llama_settings},
      {.type = "mistral",
       .read_settings = read_mistral_settings,
       .usual = R"({"max_position_embeddings": 131072, "num_key_value_heads": 8, "sliding_window": 4096})"},
      {.type = "ministral3",
       .read_settings = read_ministral3_settings,
       .usual = R"({"max_position_embeddings": 262144, "num_key_value_heads": 8, "head_dim": 128,
                    "rms_norm_eps": 1e-5})"},
      {.type = "qwen2",
       .read_settings = read_qwen_settings,
       .usual = R"({"max_position_embeddings": 32768, "sliding_window": 4096, "max_window_layers": 28})",
       .qkv_bias = kAlways,
       .attention_output_bias = kNever,
       .mlp_bias = kNever},
      {.type = "qwen3",
       .read_settings = read_qwen_settings,
       .usual = R"({"max_position_embeddings": 32768, "sliding_window": 4096, "max_window_layers": 28,
                    "head_dim": 128})",
       .design = {.normalizes_queries_and_keys = true},
       .mlp_bias = kNever},
      {.type = "qwen3_moe",
       .read_settings = read_qwen3_experts_settings,
       .usual = R"({"max_position_embeddings": 32768, "sliding_window": 4096, "num_key_value_heads": 4})",
       .design = {.normalizes_queries_and_keys = true},
       .mlp_bias = kNever,
       .has_experts = true},
      qwen35_family("qwen3_5_text", false),
      qwen35_family("qwen3_5_moe_text", true),
      {.type = "gemma3_text",
       .read_settings = read_gemma3_settings,
       .names = {.gains_lack_one = true},
       .usual = R"({"max_position_embeddings": 131072, "vocab_size": 262208, "num_attention_heads": 8,
                    "num_key_value_heads": 4, "head_dim": 256, "query_pre_attn_scalar": 256,
                    "sliding_window": 4096, "rope_theta": 1e6, "tie_word_embeddings": true,
                    "rope_local_base_freq": 1e4})",
       .rope_settings = gemma_ropes,
       .design = {.activation = Activation::kGeGlu,
                  .normalizes_queries_and_keys = true,
                  .normalizes_updates = true},
       .mlp_bias = kNever},
      {.type = "gemma4_text",
       .read_settings = read_gemma4_settings,
       .usual = R"({"max_position_embeddings": 131072, "head_dim": 256, "global_head_dim": 512,
                    "sliding_window": 512, "hidden_size_per_layer_input": 256, "tie_word_embeddings": true,
                    "rope_local_base_freq": 1e4, "rope_parameters":
                    {"rope_type": "proportional", "partial_rotary_factor": 0.25, "rope_theta": 1e6}})",
       .rope_settings = gemma_ropes,
       .design = {.activation = Activation::kGeGlu,
                  .normalizes_queries_and_keys = true,
                  .normalizes_values = true,
                  .normalizes_updates = true,
                  .normalizes_experts = true,
                  .scales_residual = true},
       .mlp_bias = kNever,
       .has_experts = true},
      {.type = "phi3",
       .read_settings = read_mistral_settings,
       .usual = R"({"max_position_embeddings": 4096, "original_max_position_embeddings": 4096,
                    "rms_norm_eps": 1e-5})",
       .rope_settings = partial_rope},
      {.type = "smollm3",
       .read_settings = read_smollm3_settings,
       .usual = R"({"max_position_embeddings": 32768, "num_key_value_heads": 4, "rope_theta": 2e6,
                    "tie_word_embeddings": true})"},
      {.type = "lfm2",
       .read_settings = read_lfm2_settings,
       .usual = R"({"max_position_embeddings": 128000, "num_key_value_heads": 8, "rope_theta": 1e6,
                    "tie_word_embeddings": true, "intermediate_size": 12288, "block_ffn_dim_multiplier": 1})",
       .design = {.normalizes_queries_and_keys = true}},
      {.type = "granite", .read_settings = read_granite_settings},
      {.type = "granitemoe",
       .read_settings = read_granite_experts_settings,
       .mlp_bias = kNever,
       .has_experts = true},
      {.type = "granitemoehybrid",
       .read_settings = read_granite4_settings,
       .mlp_bias = kNever,
       .recommended = false},  // Most models of this type have Mamba layers, and are refused.
      {.type = "gpt2",
       .read_settings = read_gpt2_settings,
       .names = gpt2_names(),
       .usual = R"({"tie_word_embeddings": true})",
       .rope_settings = no_rope,
       .design = {.norm = NormKind::kLayer, .activation = Activation::kGelu},
       .qkv_bias = kAlways,
       .attention_output_bias = kAlways,
       .mlp_bias = kAlways},
  };
}

const std::vector<Family>& all_families() {
  static const std::vector<Family> all = make_families();
  return all;
}

}  // namespace

bool family_has_experts(std::string_view type) {
  const auto found = std::ranges::find(all_families(), type, &Family::type);
  return found != all_families().end() && found->has_experts;
}

const Family& family_of(std::string_view type) {
  std::vector<std::string_view> recommended;
  for (const Family& family : all_families()) {
    if (family.type == type) return family;
    if (family.recommended) recommended.push_back(family.type);
  }
  throw Unsupported("The architecture {} is not supported. The built-in engine runs {} and {}.",
                    excerpt(type), fmt::join(recommended.begin(), recommended.end() - 1, ", "),
                    recommended.back());
}

}  // namespace seeit
