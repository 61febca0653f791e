#include "model/config.h"

#include "model/family.h"
#include "model/rope.h"
#include "model/unsupported.h"

namespace seeit {
namespace {

LayerDesign read_layer_design(const Json& config, const Family& family) {
  const auto has = [&](Family::Bias bias, std::string_view setting) {
    return bias == Family::Bias::kIfConfigured ? field(config, setting, false)
                                               : bias == Family::Bias::kAlways;
  };
  return {.norm = family.norm,
          .activation = family.activation,
          .normalizes_queries_and_keys = family.normalizes_queries_and_keys,
          .normalizes_updates = !family.names.attention_update_norm.empty(),
          .qkv_bias = has(family.qkv_bias, "attention_bias"),
          .attention_output_bias = has(family.attention_output_bias, "attention_bias"),
          .mlp_bias = has(family.mlp_bias, "mlp_bias")};
}

// Gemma 3 and Mistral 3 also see pictures. We run the part that reads and writes text.
Json text_part(const Json& config) {
  const Json& type = member(config, "model_type");
  return type == "gemma3" || type == "mistral3" ? member(config, "text_config") : config;
}

void refuse_experts(const Json& config) {
  for (const char* name : {"num_local_experts", "num_experts", "n_routed_experts"}) {
    if (const Json& count = member(config, name); count.is_number() && count > 0)
      throw Unsupported("It is a mixture of experts (\"{}\": {}), which the built-in engine does not run.",
                        name, dump(count));
  }
}

}  // namespace

ModelConfig read_config(const Json& whole, std::optional<int> most_context) {
  const Json given = text_part(whole);
  refuse_experts(given);
  ModelConfig model;
  model.type = field<std::string>(given, "model_type");
  model.family = &family_of(model.type);
  if (!member(whole, "quantization_config").is_null()) {
    throw Unsupported(
        "\"quantization_config\" is not supported. Use the model's original weights, or a GGUF file of it.");
  }
  Json config = Json::parse(model.family->usual);
  config.update(given);
  model.family->read_settings(config, model);
  model.trained_context = model.context;
  model.context = std::min(model.context, most_context.value_or(model.context));
  for (const Json& rope : model.family->rope_settings(config)) model.ropes.push_back(read_rope(rope, model));
  model.layer = read_layer_design(config, *model.family);
  model.tied_output = field(config, "tie_word_embeddings", false);
  return model;
}

ModelConfig read_config_file(const std::filesystem::path& path, std::optional<int> most_context) {
  const Json config = read_json_file(path);
  return naming_the_file(path, [&] { return read_config(config, most_context); });
}

std::uint64_t count_weights(const ModelConfig& config) {
  const LayerDesign& design = config.layer;
  const std::uint64_t width = config.width;
  const std::uint64_t qkv = config.qkv_width();
  const std::uint64_t up = config.mlp_up_width();
  const std::uint64_t per_norm_input = design.norm == NormKind::kLayer ? 2 : 1;
  const std::uint64_t norm = per_norm_input * width;
  std::uint64_t layer = width * (qkv + config.query_width() + up + config.mlp_width) +
                        (design.normalizes_updates ? 4 : 2) * norm;
  layer += (design.qkv_bias ? qkv : 0) + (design.attention_output_bias ? width : 0) +
           (design.mlp_bias ? up + width : 0);
  if (design.normalizes_queries_and_keys) layer += 2 * per_norm_input * config.head_size;
  const std::uint64_t embeddings = width * config.vocabulary * (config.tied_output ? 1 : 2);
  return layer * config.layers + norm + embeddings +
         (config.learns_positions ? width * config.trained_context : 0);
}

int read_context(const Json& config) {
  const Json& text = member(config, "text_config").is_object() ? member(config, "text_config") : config;
  for (const char* name : {"max_position_embeddings", "n_positions"}) {
    if (const auto context = field_between(text, name, 2, INT32_MAX)) return *context;
  }
  throw Error("It does not say how large the context is. Give --context.");
}

}  // namespace seeit
