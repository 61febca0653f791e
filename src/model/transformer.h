#pragma once

#include <span>
#include <vector>

#include "model/config.h"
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
};

// The forward pass takes tokens, and gives a score for every possible next token.
class Transformer {
 public:
  Transformer(ModelConfig config, Weights weights)
      : config_(std::move(config)), weights_(std::move(weights)) {}

  const ModelConfig& config() const { return config_; }
  const Weights& weights() const { return weights_; }

  // Runs all the tokens through the layers together, appends them to their sequences, and returns each
  // one's last hidden state, config().width numbers after another.
  std::vector<float> forward(std::span<const Extension> batch, const KvCache& cache, ThreadPool& pool) const;

  // Writes config().vocabulary scores for each hidden state.
  void score(std::span<const float> hidden, std::span<float> scores, ThreadPool& pool) const;

 private:
  ModelConfig config_;
  Weights weights_;
};

}  // namespace seeit
