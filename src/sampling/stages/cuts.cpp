// The stages that take tokens out of the running and leave the others' scores alone.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "sampling/order.h"
#include "sampling/stages/stages.h"
#include "sampling/vector_math.h"

namespace seeit::stages {
namespace {

// Odds that reach a bar on paper (50% and 30% make 80%) must not miss it through rounding.
constexpr double kRounding = 1e-6;

std::vector<int> with_odds_of_at_least(const Candidates& candidates, double p) {
  return candidates.with_odds_of_at_least(p * (1 - kRounding));
}

// lab 5 begin: Keeping guesses until their odds add up
// Keeps the shortest start of `ranking` whose odds reach `share`.
void keep_until(Candidates& candidates, std::vector<int> ranking, double share) {
  for (std::size_t place = 0; place < ranking.size(); ++place) {
    const double p = candidates.p(ranking[place]);
    share -= p;
    if (share <= p * kRounding) ranking.resize(place + 1);
  }
  candidates.keep(std::move(ranking));
}
// lab 5 end

double best_p(const Candidates& candidates) {
  return candidates.p(candidates.favourite());
}

}  // namespace

// lab 5 begin: Top-k and top-p
void top_k(Candidates& candidates, const FunnelInput& input, StageReport&) {
  if (input.dials.top_k >= candidates.size()) return;
  std::vector<int> best = candidates.best(input.dials.top_k);
  if (order_of(input.dials).top_k_keeps_ties) {
    best = indexes_at_least(candidates.relative_scores(), candidates.relative_scores()[best.back()]);
  }
  candidates.keep(std::move(best));
}

void top_p(Candidates& candidates, const FunnelInput& input, StageReport&) {
  keep_until(candidates, candidates.best_covering(input.dials.top_p), input.dials.top_p);
}
// lab 5 end

void min_p(Candidates& candidates, const FunnelInput& input, StageReport&) {
  const auto scores = candidates.relative_scores();
  const double floor = candidates.best_relative_score() + std::log(input.dials.min_p * (1 - kRounding));
  candidates.keep(indexes_at_least(scores, static_cast<float>(floor)));
}

void top_a(Candidates& candidates, const FunnelInput& input, StageReport&) {
  candidates.keep(with_odds_of_at_least(candidates, input.dials.top_a * std::pow(best_p(candidates), 2)));
}

void epsilon(Candidates& candidates, const FunnelInput& input, StageReport&) {
  candidates.keep(with_odds_of_at_least(candidates, input.dials.epsilon));
}

void eta(Candidates& candidates, const FunnelInput& input, StageReport&) {
  const double bar = input.dials.eta;
  const double lowered = std::sqrt(bar) * std::exp(-candidates.entropy());
  candidates.keep(with_odds_of_at_least(candidates, std::min(bar, lowered)));
}

void typical_p(Candidates& candidates, const FunnelInput& input, StageReport&) {
  // The score of a token whose surprise is exactly the expected surprise, which is the entropy.
  const auto scores = candidates.relative_scores();
  const double typical =
      candidates.best_relative_score() - candidates.log_p(candidates.favourite()) - candidates.entropy();
  std::vector<float> nearness(scores.size());
  std::ranges::transform(scores, nearness.begin(),
                         [&](float score) { return static_cast<float>(-std::abs(score - typical)); });
  std::vector<int> ranking(scores.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  rank(nearness, ranking);
  keep_until(candidates, std::move(ranking), input.dials.typical_p);
}

void tail_free(Candidates& candidates, const FunnelInput& input, StageReport&) {
  if (candidates.size() < 3) return;
  std::vector<int> ranking = candidates.best(candidates.size());
  std::vector<double> odds(ranking.size());
  std::ranges::transform(ranking, odds.begin(), [&](int index) { return candidates.p(index); });
  std::vector<double> bend_so_far(ranking.size() - 2);
  double bend = 0;
  for (std::size_t place = 0; place < bend_so_far.size(); ++place) {
    bend_so_far[place] = bend += std::abs(odds[place] - 2 * odds[place + 1] + odds[place + 2]);
  }
  const auto passed = std::ranges::upper_bound(bend_so_far, input.dials.tail_free * bend);
  if (passed == bend_so_far.end()) return;  // The odds lie on a straight line, which has no tail.
  ranking.resize(passed - bend_so_far.begin());
  candidates.keep(std::move(ranking));
}

void top_n_sigma(Candidates& candidates, const FunnelInput& input, StageReport&) {
  const auto scores = candidates.relative_scores();
  const double mean = std::reduce(scores.begin(), scores.end(), 0.0, std::plus<double>{}) / candidates.size();
  const double squares = std::transform_reduce(scores.begin(), scores.end(), 0.0, std::plus{},
                                               [&](double score) { return (score - mean) * (score - mean); });
  const double floor =
      candidates.best_relative_score() - input.dials.top_n_sigma * std::sqrt(squares / candidates.size());
  candidates.keep(indexes_at_least(scores, static_cast<float>(std::max(floor, -1e38))));
}

// "Exclude top choices".
void xtc(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  report.value = input.rolls.xtc;
  if (input.rolls.xtc >= input.dials.xtc_probability) return;
  std::vector<int> top_choices = with_odds_of_at_least(candidates, input.dials.xtc_threshold);
  if (top_choices.size() < 2) return;
  rank(candidates.relative_scores(), top_choices);
  top_choices.pop_back();
  candidates.remove(top_choices);
}

}  // namespace seeit::stages
