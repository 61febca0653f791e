#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/layer_shape.h"
#include "support/json.h"

namespace seeit {

struct Family;

// LayerNorm subtracts the mean and adds a bias. RMSNorm does neither.
enum class NormKind : std::uint8_t { kRms, kLayer };

// SwiGLU and GeGLU are gated, so they take two numbers for each one that they give.
enum class Activation : std::uint8_t { kSwiGlu, kGeGlu, kGelu };

// A design says what all of a model's layers have in common.
struct LayerDesign {
  NormKind norm = NormKind::kRms;
  Activation activation = Activation::kSwiGlu;
  bool normalizes_queries_and_keys = false;
  bool normalizes_values = false;
  bool gates_attention = false;     // If so, each head makes a gate beside its query.
  bool normalizes_updates = false;  // If so, what the mixer and the MLP add goes through a norm first.
  bool normalizes_experts = false;  // If so, the router, the experts and the MLP beside them have own norms.
  bool gates_mlp_beside_experts = false;
  bool scales_residual = false;  // If so, each layer ends by multiplying the residual by a learned number.
  bool qkv_bias = false;
  bool attention_output_bias = false;
  bool mlp_bias = false;
  bool convolution_bias = false;
};

// RoPE turns each pair of a head's dimensions by an angle that grows with the token's position.
struct Rope {
  std::vector<float> frequencies;  // Radians a position, for each pair. Later dimensions do not turn.
  float amplitude = 1;             // The turned dimensions are also multiplied by this.
  std::string variant;             // If the context chose between two sets of frequencies, this says which.
};

// Ministral sharpens attention a little more after every `span` tokens.
struct QueryGrowth {
  float rate = 0;
  int span = 1;
};

// A config holds the shape of a model, as its config.json and its family give it.
struct ModelConfig {
  const Family* family = nullptr;
  std::string type;  // The family's name in config.json.
  int vocabulary = 0;
  int context = 0;
  int trained_context = 0;  // The context is less than this if the user asked for less.
  int layers = 0;
  int width = 0;                   // A hidden state has this many numbers.
  std::vector<LayerShape> shapes;  // There is one for each layer.
  ExpertsShape experts;
  int layer_embedding_size = 0;  // In Gemma 4, a token has an embedding of this size for each layer too.
  float norm_epsilon = 0;
  LayerDesign layer;
  bool tied_output = false;  // If so, the token embeddings also serve as the output matrix.
  // Only some families have these factors.
  float embedding_scale = 1;
  float update_scale = 1;
  float score_scale = 1;
  float score_cap = 0;  // Above 0, the scores are squeezed to lie between minus and plus this.
  QueryGrowth query_growth;
  bool learns_positions = false;  // The model adds a learned embedding for each position, in place of RoPE.
  std::vector<Rope> ropes;
  bool sees_pictures = false;  // The whole model does. We run only its text part.

  const MixerShape& mixer(int index) const { return shapes[index].mixer; }
  int most_heads() const;
  // Gives the rows of each matrix that makes a mixer's inputs.
  std::vector<int> mixer_inputs(const MixerShape& mixer) const;
  int mlp_up_width(int mlp_width) const {
    return (layer.activation == Activation::kGelu ? 1 : 2) * mlp_width;
  }
};

// Refuses any setting that the forward pass would get wrong. The model will run on at most `most_context`
// tokens, which decides between LongRoPE's two sets of factors.
ModelConfig read_config(const Json& config, std::optional<int> most_context = {});
ModelConfig read_config_file(const std::filesystem::path& path, std::optional<int> most_context = {});

// Many models also see pictures, and keep the settings of their text part in an object of its own.
const Json& text_settings(const Json& config);
const Json& text_settings(Json&& config) = delete;

// Reads the context size of any model, also of one that the forward pass cannot run.
int read_context(const Json& config);

}  // namespace seeit
