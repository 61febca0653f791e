#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

struct Family;

// LayerNorm subtracts the mean and adds a bias. RMSNorm does neither.
enum class NormKind : std::uint8_t { kRms, kLayer };

// SwiGLU is gated, so it takes two numbers for each one that it gives.
enum class Activation : std::uint8_t { kSwiGlu, kGelu };

// A design says what a layer is made of.
struct LayerDesign {
  NormKind norm = NormKind::kRms;
  Activation activation = Activation::kSwiGlu;
  bool normalizes_queries_and_keys = false;
  bool qkv_bias = false;
  bool attention_output_bias = false;
  bool mlp_bias = false;
};

// A config holds the shape of a model, as its config.json and its family give it.
struct ModelConfig {
  const Family* family = nullptr;
  std::string type;  // This is the family's name in config.json.
  int vocabulary = 0;
  int context = 0;
  int layers = 0;
  int width = 0;  // A hidden state has this many numbers.
  int mlp_width = 0;
  int heads = 0;
  int kv_heads = 0;
  int head_size = 0;
  float norm_epsilon = 0;
  LayerDesign layer;
  bool tied_output = false;  // If so, the token embeddings also serve as the output matrix.
  // Only some families have these factors. The one on queries is on top of the usual 1 / sqrt(head_size).
  float embedding_scale = 1;
  float query_scale = 1;
  float update_scale = 1;
  float score_scale = 1;
  // RoPE turns each pair of a head's dimensions by this many radians for each position.
  std::vector<float> rope_frequencies;

  int query_width() const { return heads * head_size; }
  int kv_width() const { return kv_heads * head_size; }
  int qkv_width() const { return query_width() + 2 * kv_width(); }
  int mlp_up_width() const { return layer.activation == Activation::kSwiGlu ? 2 * mlp_width : mlp_width; }
  // A model without RoPE adds a learned embedding for each position.
  bool learns_positions() const { return rope_frequencies.empty(); }
};

// Refuses any setting that the forward pass would get wrong.
ModelConfig read_config(const Json& config);

std::uint64_t count_weights(const ModelConfig& config);

// Reads the context size of any model, also of one that the forward pass cannot run.
int read_context(const Json& config);

}  // namespace seeit
