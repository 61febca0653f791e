#include "model/config.h"

#include "model/family.h"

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
          .qkv_bias = has(family.qkv_bias, "attention_bias"),
          .attention_output_bias = has(family.attention_output_bias, "attention_bias"),
          .mlp_bias = has(family.mlp_bias, "mlp_bias")};
}

}  // namespace

ModelConfig read_config(const Json& config) {
  ModelConfig model;
  model.type = field<std::string>(config, "model_type");
  model.family = &family_of(model.type);
  if (!member(config, "quantization_config").is_null()) {
    throw Error(
        "\"quantization_config\" is not supported. Use the model's original F32, F16 or BF16 weights.");
  }
  model.family->read_settings(config, model);
  model.layer = read_layer_design(config, *model.family);
  model.tied_output = field(config, "tie_word_embeddings", model.family->usually_tied_output);
  return model;
}

std::uint64_t count_weights(const ModelConfig& config) {
  const LayerDesign& design = config.layer;
  const std::uint64_t width = config.width;
  const std::uint64_t qkv = config.qkv_width();
  const std::uint64_t up = config.mlp_up_width();
  const std::uint64_t per_norm_input = design.norm == NormKind::kLayer ? 2 : 1;
  const std::uint64_t norm = per_norm_input * width;
  std::uint64_t layer = width * (qkv + config.query_width() + up + config.mlp_width) + 2 * norm;
  layer += (design.qkv_bias ? qkv : 0) + (design.attention_output_bias ? width : 0) +
           (design.mlp_bias ? up + width : 0);
  if (design.normalizes_queries_and_keys) layer += 2 * per_norm_input * config.head_size;
  const std::uint64_t embeddings = width * config.vocabulary * (config.tied_output ? 1 : 2);
  return layer * config.layers + norm + embeddings + (config.learns_positions() ? width * config.context : 0);
}

int read_context(const Json& config) {
  const Json& text = member(config, "text_config").is_object() ? member(config, "text_config") : config;
  for (const char* name : {"max_position_embeddings", "n_positions"}) {
    if (const auto context = field_between(text, name, 2, INT32_MAX)) return *context;
  }
  throw Error("It does not say how large the context is. Give --context.");
}

}  // namespace seeit
