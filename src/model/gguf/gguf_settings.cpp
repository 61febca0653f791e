#include "model/gguf/gguf_settings.h"

#include <fmt/ranges.h>

#include <map>
#include <ranges>

#include "model/setting_checks.h"

namespace seeit {
namespace {

constexpr std::uint64_t kMaxRopeFactors = 512;

// Each of GGUF's architectures is one of our families. Mistral's files call themselves llama.
const std::map<std::string, std::string_view>& families() {
  static const std::map<std::string, std::string_view> all = {
      {"llama", "llama"}, {"qwen2", "qwen2"},     {"qwen3", "qwen3"},     {"gemma3", "gemma3_text"},
      {"phi3", "phi3"},   {"smollm3", "smollm3"}, {"granite", "granite"}, {"gpt2", "gpt2"}};
  return all;
}

std::string architecture_of(const Json& metadata) {
  return field<std::string>(metadata, "general.architecture");
}

// Gives the settings that are filed under the architecture's name, without that name.
Json own_settings(const Json& metadata) {
  const std::string prefix = architecture_of(metadata) + ".";
  Json own = Json::object();
  for (const auto& [key, value] : metadata.items()) {
    if (!key.starts_with(prefix)) continue;
    // A setting may be listed for each layer. If all agree, it is that one value.
    const bool uniform =
        value.is_array() && !value.empty() && std::ranges::count(value, value[0]) == std::ssize(value);
    own[key.substr(prefix.size())] = uniform ? value[0] : value;
  }
  return own;
}

using Renamings = std::initializer_list<std::pair<const char*, const char*>>;

void copy_settings(const Json& own, Json& config, Renamings renamings) {
  for (const auto& [theirs, ours] : renamings) {
    // The converter writes a 0 for some settings that are off.
    if (const Json& value = member(own, theirs); !value.is_null() && value != 0) config[ours] = value;
  }
}

Json take_factors(Tensors& tensors, const std::string& name) {
  const auto found = tensors.extract(name + ".weight");
  if (!found) return nullptr;
  if (found.mapped()->size() > kMaxRopeFactors) throw Error("{} has too many numbers.", name);
  std::vector<float> factors(found.mapped()->size());
  found.mapped()->read(0, factors);
  return factors;
}

Json rope_scaling(const Json& own, Tensors& tensors) {
  Json rope = {{"rope_type", field<std::string>(own, "rope.scaling.type", "linear")}};
  copy_settings(own, rope,
                {{"rope.scale_linear", "factor"},
                 {"rope.scaling.factor", "factor"},
                 {"rope.scaling.yarn_beta_fast", "beta_fast"},
                 {"rope.scaling.yarn_beta_slow", "beta_slow"}});
  if (rope["rope_type"] == "none" || !rope.contains("factor")) rope = {{"rope_type", "default"}};

  // Llama 3's slowing is stored as one list, which is LongRoPE with the same list for short and long.
  const Json both = take_factors(tensors, "rope_freqs");
  const Json longer = both.is_null() ? take_factors(tensors, "rope_factors_long") : both;
  const Json shorter = both.is_null() ? take_factors(tensors, "rope_factors_short") : both;
  if (longer.is_null()) return rope;
  return {{"rope_type", "longrope"},
          {"long_factor", longer},
          {"short_factor", shorter},
          {"attention_factor", field(own, "rope.scaling.attn_factor", 1.0)}};
}

// Gemma's files leave out two settings, which follow from the model's size.
void add_gemma_settings(const Json& own, Json& config) {
  constexpr int kLayersOf27B = 62;
  constexpr int kLongContext = 131'072;
  copy_settings(own, config,
                {{"rope.global.freq_base", "rope_theta"},
                 {"rope.local.freq_base", "rope_local_base_freq"},
                 {"rope.freq_base_swa", "rope_local_base_freq"},
                 {"final_logit_softcapping", "final_logit_softcapping"}});
  config["query_pre_attn_scalar"] =
      config["num_hidden_layers"] == kLayersOf27B
          ? Json(positive<int>(config, "hidden_size") / positive<int>(config, "num_attention_heads"))
          : config["head_dim"];
  if (!own.contains("rope.scaling.type") && config["max_position_embeddings"] == kLongContext)
    config["rope_scaling"] = {{"rope_type", "linear"}, {"factor", 8}};
  if (!config.contains("sliding_window")) config["sliding_window_pattern"] = 1;
}

}  // namespace

void require_runnable_gguf(const Json& metadata) {
  const std::string architecture = architecture_of(metadata);
  const auto kind = field<std::string>(metadata, "general.type", "model");
  if (architecture == "clip" || kind == "mmproj" || kind == "projector")
    throw Error(
        "It is a projector, which lets a model see pictures. Give the model's own file, whose name lacks "
        "\"mmproj\".");
  if (kind == "adapter")
    throw Error(
        "It is an adapter (a LoRA), which only changes another model. Merge it into that model first.");
  const Json own = own_settings(metadata);
  if (const Json& experts = member(own, "expert_count"); experts > 0)
    throw Unsupported("It is a mixture of {} experts, which the built-in engine does not run.",
                      excerpt(experts));
  if (own.contains("ssm.state_size"))
    throw Unsupported("It has state-space layers ({}), which the built-in engine does not run.",
                      excerpt(architecture));
  if (!families().contains(architecture)) {
    throw Unsupported("The architecture {} is not supported. The built-in engine runs {}.",
                      excerpt(architecture), fmt::join(std::views::keys(families()), ", "));
  }
  if (member(own, "attention.causal") == false)
    throw Error("It is an embedding model, which does not write text.");
  if (architecture == "granite") require_usual(own, "rope.scaling.finetuned", true);  // False means no RoPE.
}

Json config_from_gguf(const Json& metadata, Tensors& tensors) {
  const std::string architecture = architecture_of(metadata);
  const Json own = own_settings(metadata);
  const auto embeddings = tensors.find("token_embd.weight");
  if (embeddings == tensors.end()) throw Error("It holds no token embeddings, so it is not a whole model.");
  Json config = {{"model_type", families().at(architecture)},
                 {"vocab_size", embeddings->second->shape()[0]},
                 {"tie_word_embeddings", !tensors.contains("output.weight")},
                 {"attention_bias", tensors.contains("blk.0.attn_q.bias")},
                 {"mlp_bias", tensors.contains("blk.0.ffn_down.bias")}};
  for (const char* name :
       {"context_length", "block_count", "embedding_length", "feed_forward_length", "attention.head_count"})
    positive<int>(own, name);  // A message about one of these then uses the file's own word.
  if (architecture == "gpt2") {
    copy_settings(own, config,
                  {{"context_length", "n_positions"},
                   {"block_count", "n_layer"},
                   {"embedding_length", "n_embd"},
                   {"feed_forward_length", "n_inner"},
                   {"attention.head_count", "n_head"},
                   {"attention.layer_norm_epsilon", "layer_norm_epsilon"}});
    return config;
  }
  const int heads = positive<int>(own, "attention.head_count");
  const int head_size =
      positive<int>(own, "attention.key_length", positive<int>(own, "embedding_length") / heads);
  config["head_dim"] = head_size;
  config["num_key_value_heads"] = field(own, "attention.head_count_kv", heads);
  // The half makes sure that rounding down gives the count back.
  if (const int turned = field(own, "rope.dimension_count", head_size); turned != head_size)
    config["partial_rotary_factor"] = (turned + 0.5) / head_size;
  copy_settings(own, config,
                {{"context_length", "max_position_embeddings"},
                 {"block_count", "num_hidden_layers"},
                 {"embedding_length", "hidden_size"},
                 {"feed_forward_length", "intermediate_size"},
                 {"attention.head_count", "num_attention_heads"},
                 {"attention.layer_norm_rms_epsilon", "rms_norm_eps"},
                 {"attention.sliding_window", "sliding_window"},
                 {"rope.freq_base", "rope_theta"},
                 {"rope.scaling.original_context_length", "original_max_position_embeddings"},
                 {"embedding_scale", "embedding_multiplier"},
                 {"attention.scale", "attention_multiplier"},
                 {"residual_scale", "residual_multiplier"},
                 {"logit_scale", "logits_scaling"}});
  config["rope_scaling"] = rope_scaling(own, tensors);
  if (architecture == "gemma3") add_gemma_settings(own, config);
  return config;
}

TensorNames gguf_tensor_names(const Tensors& tensors) {
  using Names = std::vector<std::string_view>;
  return {.token_embeddings = "token_embd",
          .position_embeddings = "position_embd",
          .final_norm = "output_norm",
          .output = "output",
          .layers = "blk",
          .attention_norm = "attn_norm",
          .qkv = tensors.contains("blk.0.attn_qkv.weight") ? Names{"attn_qkv"}
                                                           : Names{"attn_q", "attn_k", "attn_v"},
          .query_norm = "attn_q_norm",
          .key_norm = "attn_k_norm",
          .attention_output = "attn_output",
          .attention_update_norm = "post_attention_norm",
          .mlp_norm = "ffn_norm",
          .mlp_up = tensors.contains("blk.0.ffn_gate.weight") ? Names{"ffn_gate", "ffn_up"} : Names{"ffn_up"},
          .mlp_down = "ffn_down",
          .mlp_update_norm = "post_ffw_norm"};
}

bool interleaves_rope_pairs(const Json& metadata) {
  const std::string architecture = architecture_of(metadata);
  return architecture == "llama" || architecture == "granite" || architecture == "smollm3";
}

std::optional<int> gguf_context(const Json& metadata) {
  return field_between(own_settings(metadata), "context_length", 2, INT32_MAX);
}

}  // namespace seeit
