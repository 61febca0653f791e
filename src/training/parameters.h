#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "training/grid.h"

namespace seeit::training {

// The tiny model is built as Llama and Mistral are, so the wall and transformers both run it.
constexpr int kWidth = 64;
constexpr int kMlpWidth = 128;
constexpr int kLayers = 2;
constexpr int kHeads = 4;
constexpr int kHeadSize = kWidth / kHeads;
constexpr int kWindow = 32;  // The model sees this many tokens at once.
constexpr float kNormEpsilon = 1e-5F;
constexpr float kRopeBase = 100;  // The usual 10,000 would hardly tell the places of so short a window apart.

// One number for each weight: its value, its gradient, or one of the optimiser's means.
using Numbers = std::vector<float>;

// Gives such numbers their names and shapes. A matrix has a row for each output, and a norm has one row.
struct Parameters {
  struct Layer {
    Grid attention_norm, query, key, value, attention_output, mlp_norm, gate, up, down;
  };
  struct Named {
    std::string name;  // The tensor's name in transformers.
    Grid grid;
  };

  Parameters(Numbers& numbers, int vocabulary);

  Grid embeddings;  // Also the output matrix, which turns the last hidden state into scores.
  std::array<Layer, kLayers> layers;
  Grid final_norm;
  std::vector<Named> all;
};

// Small random matrices, and norms that change nothing.
Numbers random_weights(int vocabulary, std::uint32_t seed);

}  // namespace seeit::training
