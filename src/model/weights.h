#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/checkpoint.h"
#include "model/layer_weights.h"
#include "model/thread_pool.h"
#include "support/job.h"
#include "support/progress.h"

namespace seeit {

// One of the file's tensors, with its place in the model.
struct PlacedTensor {
  enum class Part : std::uint8_t { kEmbeddings, kAttention, kRecurrent, kMlp, kExperts, kNorms, kOutput };

  SharedTensor tensor;
  Part part = Part::kEmbeddings;
  std::optional<int> layer;
  bool may_be_rounded = false;  // It is a matrix that is only ever multiplied by.
};

struct Weights {
  // Only one row a token is needed, so these stay on disk, exactly as stored.
  SharedTensor token_embeddings;
  SharedTensor position_embeddings;  // Null in a model with RoPE.
  // A layer's own embedding is the mean of two: one from a table, and one made from the token's embedding.
  SharedTensor layer_embeddings;
  Linear layer_embeddings_from_token;
  Norm layer_embeddings_norm;
  std::vector<Layer> layers;
  Norm final_norm;
  Matrix output;
  // `output` is this tensor with each column times its scale, if there are scales.
  SharedTensor output_on_disk;
  std::vector<float> output_scales;

  std::vector<PlacedTensor> tensors;  // The tensors on disk, used only for showing.
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;       // The memory that the weights take.
  std::uint64_t idle_bytes = 0;  // One token's pass reads all but this, which is the experts not chosen.
  std::shared_ptr<const std::byte> memory;
};

// Checks every tensor against the config and counts the bytes, but packs nothing.
Weights size_weights(const Checkpoint& checkpoint, Precision precision);

// Also packs the matrices. Rounded ones are kept in the folder `cache`.
Task<Weights> load_weights(const Checkpoint& checkpoint, Precision precision, const fs::path& cache,
                           ThreadPool& pool, const Progress& progress);

}  // namespace seeit
