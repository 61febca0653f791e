#include "engine/served/fetched_scores.h"

#include <boost/scope/defer.hpp>

namespace seeit {

BestScores FetchedScores::best_scores(const TokenIds& tokens, ScoresWanted wanted) {
  {
    const std::scoped_lock lock(traffic_.mutex);
    traffic_.start_watched_trip();
  }
  const boost::scope::defer_guard done([this] {
    const std::scoped_lock lock(traffic_.mutex);
    --traffic_.watched_trips;
    traffic_.changed.notify_all();
  });
  return adapter_.best_scores(tokens, wanted);
}

std::vector<Token> FetchedScores::score_text(const TokenIds& prompt, const TokenIds& text, Urgency urgency) {
  if (text.empty()) return {};
  if (urgency != Urgency::kWatched) {
    std::unique_lock lock(traffic_.mutex);
    traffic_.changed.wait(lock, [&] { return traffic_.watched_trips == 0 || traffic_.closing; });
  }
  return adapter_.score_text(prompt, text);
}

std::vector<float> FetchedScores::scores_at(std::span<const Position> positions) {
  const std::scoped_lock lock(fetching_);
  std::vector<float> rows;
  for (const Position& position : positions) {
    const TokenIds tokens(position.tokens.begin(), position.tokens.end());
    if (tokens != latest_.first) {
      std::vector<float> scores(adapter_.info.vocabulary);
      for (const auto& [id, score] : best_scores(tokens, {adapter_.info.vocabulary}).best)
        scores.at(id) = score;
      latest_ = {tokens, std::move(scores)};
    }
    rows.insert(rows.end(), latest_.second.begin(), latest_.second.end());
  }
  return rows;
}

}  // namespace seeit
