#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

struct Family;

// LayerNorm subtracts the mean and adds a bias. RMSNorm does neither.
enum class NormKind : std::uint8_t { kRms, kLayer };

// SwiGLU and GeGLU are gated, so they take two numbers for each one that they give.
enum class Activation : std::uint8_t { kSwiGlu, kGeGlu, kGelu };

// A design says what a layer is made of.
struct LayerDesign {
  NormKind norm = NormKind::kRms;
  Activation activation = Activation::kSwiGlu;
  bool normalizes_queries_and_keys = false;
  bool normalizes_updates = false;  // If so, what attention and the MLP add goes through a norm first.
  bool qkv_bias = false;
  bool attention_output_bias = false;
  bool mlp_bias = false;
};

// RoPE turns each pair of a head's dimensions by an angle that grows with the token's position.
struct Rope {
  std::vector<float> frequencies;  // Radians a position, for each pair. Later dimensions do not turn.
  float amplitude = 1;             // The turned dimensions are also multiplied by this.
  std::string variant;             // If the context chose between two sets of frequencies, this says which.
};

constexpr int kNoWindow = std::numeric_limits<int>::max();

// A sight says how one layer's attention sees the tokens.
struct Sight {
  int window = kNoWindow;   // How many tokens a token sees, counting itself.
  std::optional<int> rope;  // An index into the model's RoPEs. Unset if the layer has no RoPE.
};

// A config holds the shape of a model, as its config.json and its family give it.
struct ModelConfig {
  const Family* family = nullptr;
  std::string type;  // The family's name in config.json.
  int vocabulary = 0;
  int context = 0;
  int trained_context = 0;  // The context is less than this if the user asked for less.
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
  bool learns_positions = false;  // The model adds a learned embedding for each position, in place of RoPE.
  std::vector<Rope> ropes;
  std::vector<Sight> sights;  // There is one for each layer.

  int query_width() const { return heads * head_size; }
  int kv_width() const { return kv_heads * head_size; }
  int qkv_width() const { return query_width() + 2 * kv_width(); }
  int mlp_up_width() const { return layer.activation == Activation::kGelu ? mlp_width : 2 * mlp_width; }
};

// Refuses any setting that the forward pass would get wrong. The model will run on at most `most_context`
// tokens, which decides between LongRoPE's two sets of factors.
ModelConfig read_config(const Json& config, std::optional<int> most_context = {});
ModelConfig read_config_file(const std::filesystem::path& path, std::optional<int> most_context = {});

std::uint64_t count_weights(const ModelConfig& config);

// Reads the context size of any model, also of one that the forward pass cannot run.
int read_context(const Json& config);

}  // namespace seeit
