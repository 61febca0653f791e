#include "model/gguf/gguf_settings.h"

#include <fmt/ranges.h>

#include <map>
#include <ranges>

#include "model/setting_checks.h"

namespace seeit {
namespace {

constexpr std::uint64_t kMaxRopeFactors = 512;
constexpr std::size_t kLongestName = 80;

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

// Each setting is taken out of `own` when it is used, so that those left over can be refused.
Json take(Json& own, const char* name) {
  Json value = member(own, name);
  own.erase(name);
  return value;
}

void take_usual(Json& own, const char* name, const Json& usual) {
  require_usual(own, name, usual);
  own.erase(name);
}

// Converters write these for models that have no use for them. A tensor that did use one would be refused.
bool changes_nothing(std::string_view name) {
  constexpr std::array kStarts = {"vocab_size",
                                  "vision.",
                                  "mm.",
                                  "ssm.",
                                  "expert_",
                                  "norm_top_k_prob",
                                  "use_parallel_residual",
                                  "tensor_data_layout",
                                  "attention.causal",
                                  "attention.layer_norm_",
                                  "attention.head_count_kv",
                                  "rope.scaling.finetuned",
                                  "rope.scaling.original_context_length"};
  return std::ranges::any_of(kStarts, [&](const char* start) { return name.starts_with(start); });
}

void refuse_those_left(const Json& own, const std::string& architecture) {
  for (const auto& [name, value] : own.items()) {
    if (value != 0 && !changes_nothing(name))
      refuse_setting(fmt::format("{}.{}", architecture, name.substr(0, kLongestName)), value);
  }
}

using Renamings = std::initializer_list<std::pair<const char*, const char*>>;

void move_settings(Json& own, Json& config, Renamings renamings) {
  for (const auto& [theirs, ours] : renamings) {
    // The converter writes a 0 for some settings that are off.
    if (const Json value = take(own, theirs); !value.is_null() && value != 0) config[ours] = value;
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

Json rope_scaling(Json& own, Tensors& tensors) {
  Json rope = {{"rope_type", "linear"}};
  move_settings(own, rope,
                {{"rope.scaling.type", "rope_type"},
                 {"rope.scale_linear", "factor"},
                 {"rope.scaling.factor", "factor"},
                 {"rope.scaling.yarn_attn_factor", "attention_factor"},
                 {"rope.scaling.yarn_truncate", "truncate"},
                 {"rope.scaling.yarn_beta_fast", "beta_fast"},
                 {"rope.scaling.yarn_beta_slow", "beta_slow"},
                 {"rope.scaling.beta_fast", "beta_fast"},
                 {"rope.scaling.beta_slow", "beta_slow"}});
  for (const char* name : {"rope.scaling.yarn_ext_factor", "rope.scaling.extrapolation_factor"})
    take_usual(own, name, 1);
  if (rope["rope_type"] == "none" || !rope.contains("factor")) rope = {{"rope_type", "default"}};

  // Llama 3's slowing is stored as one list, which is LongRoPE with the same list for short and long.
  const Json both = take_factors(tensors, "rope_freqs");
  const Json longer = both.is_null() ? take_factors(tensors, "rope_factors_long") : both;
  const Json shorter = both.is_null() ? take_factors(tensors, "rope_factors_short") : both;
  if (longer.is_null()) {
    take_usual(own, "rope.scaling.attn_factor", 1);
    return rope;
  }
  if (rope.contains("factor") && rope["rope_type"] != "longrope")
    refuse_setting("rope.scaling.type", rope["rope_type"]);
  rope = {
      {"rope_type", "longrope"}, {"long_factor", longer}, {"short_factor", shorter}, {"attention_factor", 1}};
  move_settings(own, rope, {{"rope.scaling.attn_factor", "attention_factor"}});
  return rope;
}

// Spells out a list of a yes or no for each layer, which own_settings() may have cut to one value.
std::vector<bool> for_each_layer(const Json& pattern, const Json& config, const char* name) {
  if (!pattern.is_boolean()) return checked<std::vector<bool>>(pattern, name);
  return std::vector(positive<int>(config, "num_hidden_layers", {}, kMaxLayers), pattern.get<bool>());
}

// Gemma's files leave out two settings, which follow from the model's size.
void move_gemma_settings(Json& own, Json& config, bool says_scaling) {
  constexpr int kLayersOf1B = 26;
  constexpr int kLayersOf27B = 62;
  constexpr int kLongContext = 131'072;
  // Until December 2025, Ollama's converter gave a cap of 30 to every model that had none, as gemma3:1b
  // shows.
  constexpr int kCapByMistake = 30;
  if (member(own, "final_logit_softcapping") == kCapByMistake &&
      (own.contains("rope.global.freq_base") || config["num_hidden_layers"] == kLayersOf1B))
    own.erase("final_logit_softcapping");
  move_settings(own, config,
                {{"rope.global.freq_base", "rope_theta"},
                 {"rope.local.freq_base", "rope_local_base_freq"},
                 {"rope.freq_base_swa", "rope_local_base_freq"},
                 {"attention.sliding_window", "sliding_window"}});
  config["query_pre_attn_scalar"] =
      config["num_hidden_layers"] == kLayersOf27B
          ? Json(positive<int>(config, "hidden_size") / positive<int>(config, "num_attention_heads"))
          : config["head_dim"];
  // Ollama's converter drops the stretching of the larger models. Its first files said a context of 8,192.
  if (!says_scaling &&
      (config["max_position_embeddings"] == kLongContext || own.contains("vision.block_count")))
    config["rope_scaling"] = {{"rope_type", "linear"}, {"factor", 8}};
  const Json pattern = take(own, "attention.sliding_window_pattern");
  if (!config.contains("sliding_window")) {
    config["sliding_window_pattern"] = 1;
  } else if (pattern.is_number()) {
    config["sliding_window_pattern"] = pattern;
  } else if (!pattern.is_null()) {
    for (const bool slides : for_each_layer(pattern, config, "attention.sliding_window_pattern"))
      config["layer_types"].push_back(slides ? "sliding_attention" : "full_attention");
  }
}

void move_family_settings(const std::string& architecture, Json& own, Json& config, Tensors& tensors) {
  const bool says_scaling = own.contains("rope.scaling.type");
  config["rope_scaling"] = rope_scaling(own, tensors);
  if (architecture == "gemma3") move_gemma_settings(own, config, says_scaling);
  if (architecture == "llama" || architecture == "phi3")
    move_settings(own, config, {{"attention.sliding_window", "sliding_window"}});
  if (architecture == "llama" && config.contains("sliding_window")) config["model_type"] = "mistral";
  if (architecture == "granite") {
    move_settings(own, config,
                  {{"embedding_scale", "embedding_multiplier"},
                   {"attention.scale", "attention_multiplier"},
                   {"residual_scale", "residual_multiplier"},
                   {"logit_scale", "logits_scaling"},
                   {"expert_shared_feed_forward_length", "intermediate_size"}});
  }
  if (architecture == "smollm3" && own.contains("attention.rope_pattern")) {
    for (const bool turns :
         for_each_layer(take(own, "attention.rope_pattern"), config, "attention.rope_pattern"))
      config["no_rope_layers"].push_back(turns ? 1 : 0);
  }
  take_usual(own, "attention.rope_pattern", true);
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
  // The converter gives these settings to a dense Granite 4 too.
  if (own.contains("ssm.state_size") && architecture != "granite")
    throw Unsupported("It has state-space layers ({}), which the built-in engine does not run.",
                      excerpt(architecture));
  if (!families().contains(architecture)) {
    throw Unsupported("The architecture {} is not supported. The built-in engine runs {}.",
                      excerpt(architecture), fmt::join(std::views::keys(families()), ", "));
  }
  if (member(own, "attention.causal") == false || member(own, "pooling_type") > 0)
    throw Error("It is an embedding model, which does not write text.");
  if (architecture == "granite") require_usual(own, "rope.scaling.finetuned", true);  // False means no RoPE.
  require_usual(metadata, "prism.hadamard.version", nullptr);  // Such a file's weights are rotated.
}

Json config_from_gguf(const Json& metadata, Tensors& tensors) {
  const std::string architecture = architecture_of(metadata);
  Json own = own_settings(metadata);
  const auto embeddings = tensors.find("token_embd.weight");
  if (embeddings == tensors.end()) throw Error("It holds no token embeddings, so it is not a whole model.");
  Json config = {{"model_type", families().at(architecture)},
                 {"vocab_size", embeddings->second->shape()[0]},
                 {"tie_word_embeddings", !tensors.contains("output.weight")},
                 {"attention_bias", tensors.contains("blk.0.attn_output.bias")},
                 {"mlp_bias", tensors.contains("blk.0.ffn_down.bias")}};
  for (const char* name :
       {"context_length", "block_count", "embedding_length", "feed_forward_length", "attention.head_count"})
    positive<int>(own, name);  // A message about one of these then uses the file's own word.
  if (architecture == "gpt2") {
    move_settings(own, config,
                  {{"context_length", "n_positions"},
                   {"block_count", "n_layer"},
                   {"embedding_length", "n_embd"},
                   {"feed_forward_length", "n_inner"},
                   {"attention.head_count", "n_head"},
                   {"attention.layer_norm_epsilon", "layer_norm_epsilon"}});
    refuse_those_left(own, architecture);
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
  own.erase("rope.dimension_count");
  own.erase("attention.key_length");
  for (const char* name : {"attention.value_length", "attention.head_dim"}) take_usual(own, name, head_size);
  move_settings(own, config,
                {{"context_length", "max_position_embeddings"},
                 {"block_count", "num_hidden_layers"},
                 {"embedding_length", "hidden_size"},
                 {"feed_forward_length", "intermediate_size"},
                 {"attention.head_count", "num_attention_heads"},
                 {"attention.layer_norm_rms_epsilon", "rms_norm_eps"},
                 {"rope.freq_base", "rope_theta"},
                 {"rope.scaling.original_context_length", "original_max_position_embeddings"}});
  move_family_settings(architecture, own, config, tensors);
  refuse_those_left(own, architecture);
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

bool is_in_ollamas_dialect(const GgufHeader& header) {
  return header.metadata.contains("gemma3.rope.local.freq_base") ||
         (member(header.metadata, "general.architecture") != "clip" &&
          std::ranges::any_of(header.entries, &GgufEntry::sees_pictures));
}

bool interleaves_rope_pairs(const Json& metadata) {
  const std::string architecture = architecture_of(metadata);
  return architecture == "llama" || architecture == "granite" || architecture == "smollm3";
}

std::optional<int> gguf_context(const Json& metadata) {
  return field_between(own_settings(metadata), "context_length", 2, INT32_MAX);
}

}  // namespace seeit
