#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "book/moment.h"
#include "engine/breaker_cache.h"
#include "engine/engine.h"

namespace seeit {

// A past position's funnel input, under any dials. It owns what the input points to.
struct Replay {
  Dials dials;
  TokenIds history;
  std::size_t prompt_length = 0;
  std::shared_ptr<const std::vector<float>> scores;
  std::shared_ptr<const std::vector<float>> negative_scores;
  std::shared_ptr<const Breakers> breakers;
  SamplerState state;
  Rolls rolls;

  FunnelInput input() const;
};

// Recomputes the scores of past positions, and keeps the latest so that a dial's move costs only a funnel.
class Replayer {
 public:
  explicit Replayer(Engine& engine) : engine_(engine) {}

  Replay replay(const Moment& moment, const Dials& dials);
  // Runs the position's last token through the model once more, and records each layer. The latest trace is
  // kept.
  std::shared_ptr<const Trace> trace(const Moment& moment);

 private:
  using Scores = std::shared_ptr<const std::vector<float>>;

  Scores scores_after(const TokenIds& tokens, std::shared_ptr<const KeptPosition> kept);

  Engine& engine_;
  BreakerCache breakers_;
  std::mutex mutex_;
  std::list<std::pair<TokenIds, Scores>> recent_;
  std::pair<TokenIds, std::shared_ptr<const Trace>> traced_;
};

}  // namespace seeit
