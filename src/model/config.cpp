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
  LayerDesign design = family.design;
  design.qkv_bias = has(family.qkv_bias, "attention_bias");
  design.attention_output_bias = has(family.attention_output_bias, "attention_bias");
  design.mlp_bias = has(family.mlp_bias, "mlp_bias");
  design.convolution_bias = field(config, "conv_bias", false);
  return design;
}

bool wraps_a_text_model(const Json& config) {
  constexpr std::array kTypes = {"gemma3", "gemma4", "mistral3", "qwen3_5", "qwen3_5_moe"};
  return std::ranges::any_of(kTypes, [&](const char* type) { return member(config, "model_type") == type; });
}

void refuse_experts(const Json& config) {
  for (const char* name : {"num_local_experts", "num_experts", "n_routed_experts"}) {
    if (const Json& count = member(config, name); count.is_number() && count > 0) {
      throw Unsupported(
          "It is a mixture of experts (\"{}\": {}) of a kind that the built-in engine does not run.", name,
          dump(count));
    }
  }
}

}  // namespace

const Json& text_settings(const Json& config) {
  return member(config, "text_config").is_object() ? member(config, "text_config") : config;
}

int ModelConfig::most_heads() const {
  return std::ranges::max(shapes, {}, [](const LayerShape& shape) { return shape.mixer.heads; }).mixer.heads;
}

std::vector<int> ModelConfig::mixer_inputs(const MixerShape& mixer) const {
  if (mixer.kind == MixerKind::kConvolution) return {3 * mixer.width()};
  if (mixer.kind == MixerKind::kDeltaNet) return {mixer.channels(), mixer.width(), mixer.heads, mixer.heads};
  std::vector<int> rows = {(layer.gates_attention ? 2 : 1) * mixer.width()};
  if (!mixer.lender) rows.resize(mixer.keys_are_values ? 2 : 3, mixer.kv_width());
  return rows;
}

ModelConfig read_config(const Json& whole, std::optional<int> most_context) {
  ModelConfig model{.sees_pictures = wraps_a_text_model(whole)};
  const Json& given = model.sees_pictures ? text_settings(whole) : whole;
  model.type = field<std::string>(given, "model_type");
  if (!family_has_experts(model.type)) refuse_experts(given);
  model.family = &family_of(model.type);
  if (!member(whole, "quantization_config").is_null()) {
    throw Unsupported(
        "\"quantization_config\" is not supported. Use the model's original weights, or a GGUF file of it.");
  }
  Json config = Json::parse(model.family->usual);
  if (whole.contains("tie_word_embeddings")) config["tie_word_embeddings"] = whole["tie_word_embeddings"];
  config.update(given);
  model.family->read_settings(config, model);
  model.trained_context = model.context;
  model.context = std::min(model.context, most_context.value_or(model.context));
  for (const Json& rope : model.family->rope_settings(config)) {
    const auto index = static_cast<int>(model.ropes.size());
    const auto user = std::ranges::find_if(
        model.shapes, [&](const LayerShape& shape) { return shape.mixer.rope == index; });
    model.ropes.push_back(user == model.shapes.end() ? Rope()
                                                     : read_rope(rope, user->mixer.head_size, model.context));
  }
  model.layer = read_layer_design(config, *model.family);
  // The first name is LFM2's.
  model.tied_output = field(config, "tie_embedding", field(config, "tie_word_embeddings", false));
  return model;
}

ModelConfig read_config_file(const std::filesystem::path& path, std::optional<int> most_context) {
  const Json config = read_json_file(path);
  return naming_the_file(path, [&] { return read_config(config, most_context); });
}

int read_context(const Json& config) {
  const Json& text = text_settings(config);
  for (const char* name : {"max_position_embeddings", "n_positions"}) {
    if (const auto context = field_between(text, name, 2, INT32_MAX)) return *context;
  }
  throw Error("It does not say how large the context is. Give --context.");
}

}  // namespace seeit
