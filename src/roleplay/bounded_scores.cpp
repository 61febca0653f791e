#include "roleplay/bounded_scores.h"

#include <algorithm>
#include <cmath>

namespace seeit {

std::array<std::vector<float>, 2> bounds_of(const Scores& scores) {
  constexpr double kNoOdds = 1e-40;
  std::vector<float> heaped = scores.of_token;
  double rest = 1;
  double most = 1;  // No token that was left out has higher odds than the last one listed.
  for (const float score : heaped) {
    if (std::isnan(score)) continue;
    const double odds = std::exp(score - scores.total);
    rest -= odds;
    most = std::min(most, odds);
  }
  const auto score_for = [&](double odds) {
    return static_cast<float>(std::log(std::max(odds, kNoOdds)) + scores.total);
  };
  const auto left_out = std::ranges::count_if(heaped, [](float score) { return std::isnan(score); });
  const auto others = static_cast<double>(std::max<std::ptrdiff_t>(1, left_out));
  const float even = score_for(std::min(rest / others, most));
  const float none = score_for(0);
  std::vector<float> spread = heaped;
  for (std::size_t id = 0; id < heaped.size(); ++id) {
    if (!std::isnan(heaped[id])) continue;
    spread[id] = even;
    heaped[id] = rest > 0 ? score_for(std::min(rest, most)) : none;
    rest -= most;
  }
  return {std::move(heaped), std::move(spread)};
}

}  // namespace seeit
