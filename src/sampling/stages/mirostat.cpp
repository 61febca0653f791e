// Mirostat keeps a limit, mu, on how surprising a token may be, and moves it after every pick
// so that the text's surprise stays near a target.
#include <algorithm>
#include <cmath>

#include "sampling/stages/stages.h"

namespace seeit::stages {
namespace {

constexpr int kZipfSample = 100;

double mu_of(const FunnelInput& input) {
  return input.state.mirostat_mu.value_or(2 * input.dials.mirostat_tau);
}

// Version 1 fits Zipf's law to the best guesses, and solves for the top-k whose surprise would be mu.
int zipf_top_k(const Candidates& candidates, double mu, double vocabulary) {
  const std::vector<int> best = candidates.best(kZipfSample);
  const auto scores = candidates.relative_scores();
  double products = 0;
  double squares = 0;
  for (int place = 1; place < std::ssize(best); ++place) {
    const double rank_step = std::log((place + 1.0) / place);
    products += rank_step * (static_cast<double>(scores[best[place - 1]]) - scores[best[place]]);
    squares += rank_step * rank_step;
  }
  if (products == 0) return candidates.size();  // Even odds have no slope to fit.
  const double exponent = products / squares;
  const double excess = exponent - 1;
  const double spread = excess == 0 ? 1 / std::log(vocabulary) : excess / (1 - std::pow(vocabulary, -excess));
  const double k = std::exp2((mu + std::log2(spread)) / exponent);
  return static_cast<int>(std::clamp<double>(k, 1, candidates.size()));
}

}  // namespace

void mirostat(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  const double mu = mu_of(input);
  report.value = mu;
  if (input.dials.mirostat == 1) {
    candidates.keep(candidates.best(zipf_top_k(candidates, mu, static_cast<double>(input.scores.size()))));
  } else {
    candidates.keep(candidates.with_odds_of_at_least(std::exp2(-mu)));
  }
}

double next_mirostat_mu(const FunnelInput& input, double p) {
  return mu_of(input) - input.dials.mirostat_eta * (-std::log2(p) - input.dials.mirostat_tau);
}

}  // namespace seeit::stages
