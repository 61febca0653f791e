#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/config.h"
#include "model/settings.h"

namespace seeit {

// A family's names for its tensors, without ".weight" and ".bias".
struct TensorNames {
  std::string_view token_embeddings;
  std::string_view position_embeddings;
  std::string_view final_norm;
  std::string_view output = "lm_head";

  // A layer's tensor is called "<layers>.<index>.<name>".
  std::string_view layers;
  std::string_view attention_norm;
  std::vector<std::string_view> qkv;  // There is one name for all three, or one for each.
  std::string_view query_norm;
  std::string_view key_norm;
  std::string_view attention_output;
  std::string_view attention_update_norm;  // Few families have this, and the one for the MLP.
  std::string_view mlp_norm;
  std::vector<std::string_view> mlp_up;  // There is one name, or one for the gate and one for the values.
  std::string_view mlp_down;
  std::string_view mlp_update_norm;

  bool transposed = false;      // If so, the layers' matrices are stored column by column.
  bool gains_lack_one = false;  // If so, each norm's gain is 1 more than the file says.
};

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

  NormKind norm = NormKind::kRms;
  Activation activation = Activation::kSwiGlu;
  bool normalizes_queries_and_keys = false;
  Bias qkv_bias = Bias::kIfConfigured;
  Bias attention_output_bias = Bias::kIfConfigured;
  Bias mlp_bias = Bias::kIfConfigured;

  bool recommended = true;  // The refusal of an unknown family names the recommended ones.
};

// Throws if no family has this "model_type".
const Family& family_of(std::string_view type);

}  // namespace seeit
