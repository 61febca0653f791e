#include "sampling/top_guesses.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sampling/funnel.h"
#include "sampling/order.h"

namespace seeit {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
constexpr double kSameWithin = 0.0002;       // Finer than the page shows.
constexpr int kLargestVocabulary = 262'144;  // For an engine that does not say.

// The others need raw scores, the text's tokens, the engine's own dice, or the shape of the whole tail.
bool needs_only_odds(std::string_view stage) {
  return stage == "top_k" || stage == "top_p" || stage == "min_p" || stage == "temperature";
}

std::vector<float> scores_with_tail(std::span<const double> odds, double tail_tokens) {
  const double rest = std::max(0.0, 1 - std::reduce(odds.begin(), odds.end()));
  std::vector<float> scores;
  for (const double p : odds) scores.push_back(static_cast<float>(std::log(std::max(p, 1e-30))));
  const double each = std::clamp(rest / tail_tokens, 1e-30, std::max(odds.back(), 1e-30));
  scores.resize(scores.size() + static_cast<std::size_t>(tail_tokens),
                static_cast<float>(std::log(each) - 1e-6));
  return scores;
}

void widen(Range& range, double value) {
  range = {std::fmin(range.low, value), std::fmax(range.high, value)};
}

}  // namespace

double Range::exact() const {
  return high - low <= kSameWithin ? (low + high) / 2 : kUnknown;
}

PartialFunnel run_partial_funnel(std::span<const double> odds, int vocabulary, const Dials& dials,
                                 std::span<const std::string> orders) {
  PartialFunnel funnel;
  const Range unknown{kUnknown, kUnknown};
  std::size_t seen = 0;
  for (const Stage* stage : active_stages(dials)) {
    const std::string_view skipped = stage->why_idle(dials);
    const bool dynamic = stage->name == "temperature" && dials.dynatemp_range > 0 && !dials.greedy();
    if (funnel.blind_from.empty() && skipped.empty() && (dynamic || !needs_only_odds(stage->name)))
      funnel.blind_from = stage->name;
    if (funnel.blind_from.empty()) ++seen;
    funnel.steps.push_back({stage->name, skipped, unknown, std::vector(odds.size(), unknown)});
  }
  if (seen == 0 || odds.empty()) return funnel;

  const double others =
      std::max(1.0, double(vocabulary > 0 ? vocabulary : kLargestVocabulary) - double(odds.size()));
  const double rest = 1 - std::reduce(odds.begin(), odds.end());
  const double fewest = std::clamp(std::ceil(rest / std::max(odds.back(), 1e-30)), 1.0, others);
  for (const double tail_tokens : {fewest, others}) {
    std::vector<float> scores = scores_with_tail(odds, tail_tokens);
    scores.resize(odds.size() + static_cast<std::size_t>(others), -1e4F);
    for (const std::string& order : orders) {
      Dials in_order = dials;
      in_order.order = order;
      std::size_t at = 0;
      run_funnel({.scores = scores, .dials = in_order},
                 [&](const StageReport&, const Candidates& candidates) {
                   // Another order has other stages on the way, so only its end can be compared.
                   const std::size_t step = at++;
                   if (step >= seen || (order != dials.order && at < funnel.steps.size())) return;
                   widen(funnel.steps[step].kept, candidates.size());
                   for (std::size_t guess = 0; guess < odds.size(); ++guess) {
                     const auto index = candidates.find(static_cast<TokenId>(guess));
                     widen(funnel.steps[step].odds[guess], index ? candidates.p(*index) : 0);
                   }
                 });
    }
  }
  return funnel;
}

}  // namespace seeit
