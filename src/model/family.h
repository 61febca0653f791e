#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/config.h"

namespace seeit {

// These are a family's names for its tensors, without ".weight" and ".bias".
struct TensorNames {
  std::string_view token_embeddings;
  std::string_view position_embeddings;
  std::string_view final_norm;

  // A layer's tensor is called "<layers>.<index>.<name>".
  std::string_view layers;
  std::string_view attention_norm;
  std::vector<std::string_view> qkv;  // There is one name for all three, or one for each.
  std::string_view query_norm;
  std::string_view key_norm;
  std::string_view attention_output;
  std::string_view mlp_norm;
  std::vector<std::string_view> mlp_up;  // There is one name, or one for the gate and one for the values.
  std::string_view mlp_down;

  bool transposed = false;  // If so, the layers' matrices are stored column by column.
};

// A family holds all that its config.json leaves unsaid. No other code asks which family a model is of.
struct Family {
  enum class Bias : std::uint8_t { kNever, kAlways, kIfConfigured };

  std::string_view type;  // This is config.json's "model_type".
  // Reads the sizes and factors from config.json, and refuses settings that the forward pass lacks.
  void (*read_settings)(const Json& config, ModelConfig& model) = nullptr;
  TensorNames names;

  NormKind norm = NormKind::kRms;
  Activation activation = Activation::kSwiGlu;
  bool normalizes_queries_and_keys = false;
  Bias qkv_bias = Bias::kIfConfigured;
  Bias attention_output_bias = Bias::kIfConfigured;
  Bias mlp_bias = Bias::kIfConfigured;

  // These hold where config.json does not say. An unset head size is the width divided by the heads.
  int usual_context = 2048;
  std::optional<int> usual_head_size;
  bool usually_tied_output = false;

  bool recommended = true;  // The refusal of an unknown family names the recommended ones.
};

// Throws if no family has this "model_type".
const Family& family_of(std::string_view type);

}  // namespace seeit
