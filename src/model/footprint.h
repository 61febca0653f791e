#pragma once

#include <cstdint>

#include "model/config.h"

namespace seeit {

// How large a model is, worked out from its settings alone.
struct Footprint {
  std::uint64_t weights = 0;
  std::uint64_t idle = 0;        // The weights of the experts that the routers do not choose for a token.
  std::uint64_t layer_rows = 0;  // The weights of the embeddings for each layer, of which a token uses a row.
  std::uint64_t kv_numbers = 0;  // The KV cache keeps this many for each token.
  std::uint64_t state_numbers = 0;  // The layers with no attention keep this many, however long the text.

  // Counts the weights that go into one token.
  std::uint64_t active() const { return weights - idle - layer_rows; }
};

Footprint footprint_of(const ModelConfig& config);

}  // namespace seeit
