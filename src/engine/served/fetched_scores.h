#pragma once

#include "engine/served/adapter.h"
#include "engine/served/traffic.h"

namespace seeit {

// Scores from a server. Someone is waiting for every score at a position, so background work gives way to it.
class FetchedScores : public EveryScore, public ScoresOnRequest, public TextScoring {
 public:
  FetchedScores(const Adapter& adapter, Traffic& traffic) : adapter_(adapter), traffic_(traffic) {}

  std::vector<float> scores_at(std::span<const Position> positions) override;
  BestScores best_scores(const TokenIds& tokens, ScoresWanted wanted) override;
  std::vector<Token> score_text(const TokenIds& prompt, const TokenIds& text, Urgency urgency) override;

 private:
  const Adapter& adapter_;
  Traffic& traffic_;
  std::mutex fetching_;
  // Two tabs that open one token at the same moment share a fetch.
  std::pair<TokenIds, std::vector<float>> latest_;
};

}  // namespace seeit
