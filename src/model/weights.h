#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "model/config.h"
#include "model/matrix.h"
#include "model/safetensors.h"
#include "model/thread_pool.h"
#include "support/progress.h"

namespace seeit {

struct Linear {
  Matrix matrix;
  std::vector<float> bias;  // May be empty.
};

struct Norm {
  std::vector<float> gain;
  std::vector<float> bias;  // LayerNorm has one; RMSNorm does not.
};

struct Layer {
  Norm attention_norm;
  Linear qkv;  // Queries, keys and values in one matrix.
  Norm query_norm;
  Norm key_norm;
  Linear attention_output;
  Norm mlp_norm;
  Linear mlp_up;  // In a gated MLP, the gate's rows and then the values'.
  Linear mlp_down;
};

struct Weights {
  // Only one row a token is needed, so these stay on disk, exactly as stored.
  Tensor token_embeddings;
  std::optional<Tensor> position_embeddings;
  std::vector<Layer> layers;
  Norm final_norm;
  Linear output;

  std::uint64_t count = 0;
  std::size_t bytes = 0;  // In memory. One pass reads them all.
  std::shared_ptr<const std::byte> memory;
};

// Checks every tensor against `config`. 8-bit weights are kept in the folder `cache`.
Weights load_weights(const fs::path& folder, const ModelConfig& config, Precision precision,
                     const fs::path& cache, ThreadPool& pool, const Progress& progress);

}  // namespace seeit
