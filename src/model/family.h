#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/config.h"
#include "model/settings.h"
#include "model/tensor_names.h"

namespace seeit {

// A family holds all that its config.json leaves unsaid. No other code asks which family a model is of.
struct Family {
  enum class Bias : std::uint8_t { kNever, kAlways, kIfConfigured };

  std::string_view type;  // The "model_type" in config.json.
  // Reads the sizes and factors from config.json, and refuses settings that the forward pass lacks.
  void (*read_settings)(const Json& config, ModelConfig& model) = nullptr;
  TensorNames names;
  // Defaults, as JSON, for the settings that config.json leaves out.
  std::string_view usual = R"({"max_position_embeddings": 2048})";
  std::vector<Json> (*rope_settings)(const Json& config) = whole_rope;

  LayerDesign design;  // Its biases follow from the next three.
  Bias qkv_bias = Bias::kIfConfigured;
  Bias attention_output_bias = Bias::kIfConfigured;
  Bias mlp_bias = Bias::kIfConfigured;

  bool has_experts = false;
  bool recommended = true;  // The refusal of an unknown family names the recommended ones.
};

// Throws if no family has this "model_type".
const Family& family_of(std::string_view type);
bool family_has_experts(std::string_view type);

}  // namespace seeit
