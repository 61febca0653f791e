#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

enum class Family : std::uint8_t { kLlama, kQwen2, kQwen3, kGpt2, kGranite };

// The shape of a model, from its config.json.
struct ModelConfig {
  Family family = Family::kLlama;
  std::string type;  // As config.json names the family.
  int vocabulary = 0;
  int context = 0;
  int layers = 0;
  int width = 0;  // Of the hidden state.
  int mlp_width = 0;
  int heads = 0;
  int kv_heads = 0;
  int head_size = 0;
  float norm_epsilon = 0;
  bool qkv_bias = false;
  bool attention_output_bias = false;
  bool mlp_bias = false;
  bool tied_output = false;
  bool fused_mlp = false;  // Granite 4 stores the gate and the values as one matrix.
  // Granite's multipliers. The one on queries is on top of the usual 1 / sqrt(head_size).
  float embedding_scale = 1;
  float query_scale = 1;
  float update_scale = 1;
  float score_scale = 1;
  // Radians per position for each pair of a head's dimensions. Empty where positions are learned.
  std::vector<float> rope_frequencies;

  int query_width() const { return heads * head_size; }
  int kv_width() const { return kv_heads * head_size; }
};

// Refuses any setting that the forward pass would get wrong.
ModelConfig read_config(const Json& config);

std::uint64_t count_weights(const ModelConfig& config);

// Of any model, also one that the forward pass cannot run.
int read_context(const Json& config);

}  // namespace seeit
