#include "model/gguf/gguf_settings.h"

#include <fmt/ranges.h>

#include <map>
#include <ranges>

#include "model/gguf/gguf_families.h"
#include "model/gguf/moving_settings.h"

namespace seeit {
namespace {

constexpr std::size_t kLongestName = 80;

// Each of GGUF's architectures is one of our families. Mistral's files call themselves llama.
const std::map<std::string, std::string_view>& families() {
  static const std::map<std::string, std::string_view> all = {{"llama", "llama"},
                                                              {"qwen2", "qwen2"},
                                                              {"qwen3", "qwen3"},
                                                              {"gemma3", "gemma3_text"},
                                                              {"phi3", "phi3"},
                                                              {"smollm3", "smollm3"},
                                                              {"granite", "granite"},
                                                              {"gpt2", "gpt2"},
                                                              {"qwen3moe", "qwen3_moe"},
                                                              {"qwen35", "qwen3_5_text"},
                                                              {"qwen35moe", "qwen3_5_moe_text"},
                                                              {"gemma4", "gemma4_text"},
                                                              {"granitemoe", "granitemoe"},
                                                              {"lfm2", "lfm2"},
                                                              {"mistral3", "ministral3"}};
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

// Converters write these for models that have no use for them. A tensor that did use one would be refused.
bool changes_nothing(std::string_view name) {
  constexpr std::array kStarts = {"vocab_size",
                                  "vision",
                                  "audio.",
                                  "image_token_",
                                  "spatial_merge_size",
                                  "clip.",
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
    if (value != 0 && (!changes_nothing(name) || (name == "attention.head_count_kv" && value.is_array())))
      refuse_setting(fmt::format("{}.{}", architecture, name.substr(0, kLongestName)), value);
  }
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
  const auto family = families().find(architecture);
  if (const Json& experts = member(own, "expert_count");
      experts > 0 && (family == families().end() || !family_has_experts(family->second))) {
    throw Unsupported("It is a mixture of {} experts, of a kind ({}) that the built-in engine does not run.",
                      excerpt(experts), excerpt(architecture));
  }
  // The converter gives these settings to DeltaNet and to a dense Granite 4 too.
  if (own.contains("ssm.state_size") && architecture != "granite" && !architecture.starts_with("qwen35"))
    throw Unsupported("It has state-space layers ({}), which the built-in engine does not run.",
                      excerpt(architecture));
  if (family == families().end()) {
    throw Unsupported("The architecture {} is not supported. The built-in engine runs {}.",
                      excerpt(architecture), fmt::join(std::views::keys(families()), ", "));
  }
  if (member(own, "attention.causal") == false || member(own, "pooling_type") > 0)
    throw Error("It is an embedding model, which does not write text.");
  if (architecture.starts_with("granite"))
    require_usual(own, "rope.scaling.finetuned", true);        // False means no RoPE.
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
  for (const char* name : {"context_length", "block_count", "embedding_length", "attention.head_count"})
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
  // Where these two differ from layer to layer, a family's own code must read the list.
  if (!member(own, "attention.head_count_kv").is_array())
    config["num_key_value_heads"] = field(own, "attention.head_count_kv", heads);
  if (!member(own, "feed_forward_length").is_array())
    move_settings(own, config, {{"feed_forward_length", "intermediate_size"}});
  // The half makes sure that rounding down gives the count back.
  const int turned = field(own, "rope.dimension_count", head_size);
  config["partial_rotary_factor"] = turned == head_size ? 1 : (turned + 0.5) / head_size;
  own.erase("rope.dimension_count");
  own.erase("attention.key_length");
  for (const char* name : {"attention.value_length", "attention.head_dim"}) take_usual(own, name, head_size);
  move_settings(own, config,
                {{"context_length", "max_position_embeddings"},
                 {"block_count", "num_hidden_layers"},
                 {"embedding_length", "hidden_size"},
                 {"attention.head_count", "num_attention_heads"},
                 {"attention.layer_norm_rms_epsilon", "rms_norm_eps"},
                 {"rope.freq_base", "rope_theta"},
                 {"rope.scaling.original_context_length", "original_max_position_embeddings"}});
  move_family_settings(architecture, own, config, tensors);
  refuse_those_left(own, architecture);
  return config;
}

bool is_in_ollamas_dialect(const GgufHeader& header) {
  const auto architecture = field<std::string>(header.metadata, "general.architecture", "");
  const auto has = [&](const char* key) { return header.metadata.contains(architecture + key); };
  const auto holds = [&](const char* name) {
    return std::ranges::count(header.entries, name, &GgufEntry::name) > 0;
  };
  return has(".rope.local.freq_base") || has(".ssm.v_head_reordered") || has(".rope.scaling_beta") ||
         (architecture == "gemma4" && member(header.metadata, "tokenizer.ggml.model") == "llama") ||
         (architecture == "lfm2" && holds("output_norm.weight")) ||
         (architecture != "clip" && std::ranges::any_of(header.entries, &GgufEntry::sees_pictures));
}

bool interleaves_rope_pairs(const Json& metadata) {
  const std::string architecture = architecture_of(metadata);
  return architecture == "llama" || architecture.starts_with("granite") || architecture == "smollm3" ||
         architecture == "mistral3";
}

std::optional<int> gguf_context(const Json& metadata) {
  return field_between(own_settings(metadata), "context_length", 2, INT32_MAX);
}

}  // namespace seeit
