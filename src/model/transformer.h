#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "model/config.h"
#include "model/hooks.h"
#include "model/kv_cache.h"
#include "model/thread_pool.h"
#include "model/trace.h"
#include "model/weights.h"

namespace seeit {

// An extension adds tokens to one sequence. The cache must have reserved room for them.
struct Extension {
  Sequence* sequence = nullptr;
  std::span<const TokenId> tokens;
  Trace* trace = nullptr;  // If set, it is filled in for the last of them.
  std::span<const std::shared_ptr<Hook>> hooks;
  int unread = 0;  // Of this many at the start, only what later tokens need is wanted.
};

// The forward pass takes tokens, and gives a score for every possible next token.
class Transformer {
 public:
  Transformer(ModelConfig config, Weights weights)
      : config_(std::move(config)), weights_(std::move(weights)) {}

  const ModelConfig& config() const { return config_; }
  const Weights& weights() const { return weights_; }

  // Runs all the tokens through the layers together, appends them to their sequences, and returns the
  // last hidden state of each that is read, config().width numbers after another.
  // With a `first_layer` above 0, a hook must give each token the residual before that layer.
  std::vector<float> forward(std::span<const Extension> batch, const KvCache& cache, ThreadPool& pool,
                             int first_layer = 0) const;

  // Writes config().vocabulary scores for each hidden state.
  void score(std::span<const float> hidden, std::span<float> scores, ThreadPool& pool) const;

  // A hidden state times this row gives the mean of all its scores. The first call reads the whole matrix.
  const std::vector<float>& mean_output_row() const;

 private:
  ModelConfig config_;
  Weights weights_;
  mutable std::once_flag mean_is_found_;
  mutable std::vector<float> mean_output_row_;
};

}  // namespace seeit
