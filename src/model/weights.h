#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/checkpoint.h"
#include "model/matrix.h"
#include "model/thread_pool.h"
#include "support/job.h"
#include "support/progress.h"

namespace seeit {

struct Linear {
  std::vector<Matrix> matrices;  // Stacked rows, since a file may hold some rows in another form.
  std::vector<float> bias;       // Empty if the layer has no bias.
};

struct Norm {
  NormKind kind = NormKind::kRms;
  std::vector<float> gain;  // Empty where a layer has no such norm.
  std::vector<float> bias;  // LayerNorm has one; RMSNorm does not.
};

// A layer holds all that the forward pass needs to know of it, in the order of use.
struct Layer {
  Norm attention_norm;
  Linear qkv;  // One matrix makes the queries, the keys and the values.
  Norm query_norm;
  Norm key_norm;
  Linear attention_output;
  Norm attention_update_norm;
  Norm mlp_norm;
  Linear mlp_up;  // In a gated MLP, the gate's rows come before those of the values.
  Activation activation = Activation::kSwiGlu;
  Linear mlp_down;
  Norm mlp_update_norm;
};

// One of the file's tensors, with its place in the model.
struct PlacedTensor {
  enum class Part : std::uint8_t { kEmbeddings, kAttention, kMlp, kNorms, kOutput };

  SharedTensor tensor;
  Part part = Part::kEmbeddings;
  std::optional<int> layer;
};

struct Weights {
  // Only one row a token is needed, so these stay on disk, exactly as stored.
  SharedTensor token_embeddings;
  SharedTensor position_embeddings;  // Null in a model with RoPE.
  std::vector<Layer> layers;
  Norm final_norm;
  Matrix output;
  // `output` is this tensor with each column times its scale, if there are scales.
  SharedTensor output_on_disk;
  std::vector<float> output_scales;

  std::vector<PlacedTensor> tensors;  // The tensors on disk, used only for showing.
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;  // The memory that the weights take. Each pass reads all of it.
  std::shared_ptr<const std::byte> memory;
};

// Checks every tensor against the config and counts the bytes, but packs nothing.
Weights size_weights(const Checkpoint& checkpoint, Precision precision);

// Also packs the matrices. Rounded ones are kept in the folder `cache`.
Task<Weights> load_weights(const Checkpoint& checkpoint, Precision precision, const fs::path& cache,
                           ThreadPool& pool, const Progress& progress);

}  // namespace seeit
