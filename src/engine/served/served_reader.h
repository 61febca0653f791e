#pragma once

#include "engine/served/adapter.h"
#include "engine/served/traffic.h"
#include "support/job.h"
#include "support/recent.h"

namespace seeit {

// A served engine's readings. Each request blocks its job's thread, and is broken off when that job is
// stopped.
class ServedReader {
 public:
  ServedReader(Engine& engine, const Adapter& adapter, Traffic& traffic)
      : engine_(engine), adapter_(adapter), traffic_(traffic) {}

  Task<std::vector<Readout>> read(std::vector<Reading> batch);

 private:
  std::vector<Token> odds_of_text(const Reading& reading);
  Task<Readout> read_by_position(const Reading& reading);
  Task<BestScores> best_scores(const TokenIds& tokens, ScoresWanted wanted);
  BestScores fetch(const TokenIds& tokens, ScoresWanted wanted);
  Token token_in(const BestScores& scores, TokenId id) const;

  Engine& engine_;
  const Adapter& adapter_;
  Traffic& traffic_;
  // Two tabs that open one token at the same moment share a fetch.
  Turn fetching_all_;
  Recent<TokenIds, const BestScores> fetched_{1};
};

}  // namespace seeit
