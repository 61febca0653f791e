#include "roleplay/bounded_scores.h"

#include <algorithm>
#include <cmath>

namespace seeit {

std::array<std::vector<float>, 2> bounds_of(const BestScores& scores, int vocabulary) {
  constexpr double kNoOdds = 1e-40;
  std::vector<float> heaped(vocabulary, std::numeric_limits<float>::quiet_NaN());
  double rest = 1;
  for (const auto& [id, score] : scores.best) {
    heaped.at(id) = score;
    rest -= std::exp(score - scores.total);
  }
  const auto score_for = [&](double odds) {
    return static_cast<float>(std::log(std::max(odds, kNoOdds)) + scores.total);
  };
  const double most = std::exp(scores.best.back().second - scores.total);
  const auto others = static_cast<double>(std::max<std::ptrdiff_t>(1, vocabulary - std::ssize(scores.best)));
  const float even = score_for(std::min(rest / others, most));
  const float none = score_for(0);
  std::vector<float> spread = heaped;
  for (int id = 0; id < vocabulary; ++id) {
    if (!std::isnan(heaped[id])) continue;
    spread[id] = even;
    heaped[id] = rest > 0 ? score_for(std::min(rest, most)) : none;
    rest -= most;
  }
  return {std::move(heaped), std::move(spread)};
}

}  // namespace seeit
