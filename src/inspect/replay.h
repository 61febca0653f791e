#pragma once

#include <memory>
#include <vector>

#include "book/moment.h"
#include "engine/breaker_cache.h"
#include "engine/engine.h"
#include "support/recent.h"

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
  TokenMask allowed;
  TokenIds struck;

  FunnelInput input() const;
};

// Recomputes the scores of past positions, and keeps the latest so that a dial's move costs only a funnel.
class Replayer {
 public:
  explicit Replayer(Engine& engine) : engine_(engine) {}

  Task<Replay> replay(const Moment& moment, const Dials& dials);
  // Runs the position's last token through the model once more, and records each layer.
  Task<std::shared_ptr<const Trace>> trace(const Moment& moment);

 private:
  using Row = const std::vector<float>;

  Task<std::shared_ptr<Row>> scores_after(const TokenIds& tokens, std::shared_ptr<const KeptPosition> kept);

  Engine& engine_;
  BreakerCache breakers_;
  Recent<TokenIds, Row> scores_{16};
  Recent<TokenIds, const Trace> traces_{1};
};

}  // namespace seeit
