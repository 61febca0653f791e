#include <cmath>

#include "sampling/stages/stages.h"
#include "support/error.h"

namespace seeit::stages {
namespace {

// A score less this is the logarithm of the token's odds.
double log_total(const Candidates& candidates) {
  return candidates.score(candidates.favourite()) - candidates.log_p(candidates.favourite());
}

void remove_tokens(Candidates& candidates, std::span<const TokenId> ids) {
  std::vector<int> banned;
  for (const TokenId id : ids) {
    if (const auto index = candidates.find(id)) banned.push_back(*index);
  }
  if (!banned.empty()) candidates.remove(banned);
}

}  // namespace

// Classifier-free guidance: exaggerates how the real prompt's odds differ from the negative prompt's.
void cfg(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  if (input.negative_scores.size() != input.scores.size()) {
    throw Error("CFG needs a score for each of the {} tokens from the negative prompt, and has {}.",
                input.scores.size(), input.negative_scores.size());
  }
  const double positive_total = log_total(candidates);
  const double negative_total = log_total(Candidates(input.negative_scores));
  for (int index = 0; index < candidates.size(); ++index) {
    const double positive = candidates.score(index) - positive_total;
    const double negative = input.negative_scores[candidates.id(index)] - negative_total;
    if (std::isinf(negative))
      throw Error("CFG needs a finite negative score for token {}.", candidates.id(index));
    candidates.set_score(index, negative + input.dials.cfg_scale * (positive - negative));
  }
  report.acted = true;
}

void format(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  if (input.allowed.empty()) return;
  const double before = log_total(candidates);
  std::vector<int> kept(candidates.size());
  std::size_t count = 0;
  for (int index = 0; index < candidates.size(); ++index) {
    kept[count] = index;
    count += allows(input.allowed, candidates.id(index)) ? 1 : 0;
  }
  if (count == 0) throw Error("No token of this model can go on with the format here.");
  kept.resize(count);
  candidates.keep(std::move(kept));
  report.value = std::min(1.0, std::exp(log_total(candidates) - before));
}

void phrases(Candidates& candidates, const FunnelInput& input, StageReport& /*report*/) {
  remove_tokens(candidates, input.struck);
}

void bias(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  for (const auto& [id, amount] : input.dials.logit_bias) {
    if (const auto index = candidates.find(id)) {
      candidates.set_score(*index, candidates.score(*index) + amount);
      report.acted |= amount != 0;
    }
  }
  remove_tokens(candidates, input.dials.banned_tokens);
}

}  // namespace seeit::stages
