#include "engine/builtin/describe_token.h"

#include <cmath>
#include <numbers>

namespace seeit {
namespace {

// The format's stage has the share of the odds as they came to it, which CFG may have changed.
double share_allowed(const FunnelInput& input, const Funnel& funnel) {
  static const Dials plain;
  const auto share_in = [](const Funnel& one) { return one.stages.front().value.value_or(1); };
  if (!input.dials.guided()) return share_in(funnel);
  return share_in(run_funnel({.scores = input.scores, .dials = plain, .allowed = input.allowed}));
}

}  // namespace

Token describe_token(TokenId id, const FunnelInput& input, const Funnel& funnel, const Request& request,
                     const Vocabulary& tokenizer) {
  const Candidates all(input.scores);
  const auto guess = [&](TokenId which) {
    return Guess{.id = which, .label = tokenizer.label(which), .p = all.p(which), .p_after = funnel.p(which)};
  };

  Token token;
  static_cast<Guess&>(token) = guess(id);
  token.rest = token.rest_after = 1;
  int other_survivors = funnel.survivors.size();
  for (const int index : all.best(std::max(kTopGuesses, request.guesses))) {
    if (token.top.size() == kTopGuesses) {
      token.more.push_back(guess(index));
      continue;
    }
    const Guess& top = token.top.emplace_back(guess(index));
    token.rest = std::max(0.0, token.rest - top.p);
    token.rest_after = std::max(0.0, token.rest_after - top.p_after);
    if (funnel.survivors.find(index)) --other_survivors;
    if (!input.allowed.empty() && !allows(input.allowed, index)) token.unfit.push_back(index);
  }
  if (other_survivors == 0) token.rest_after = 0;  // Rounding must not leave odds where none are.
  token.rest_count = all.size() - static_cast<int>(token.top.size());
  token.rank = id == token.top[0].id ? 1 : all.rank_of(id);
  token.surprise = std::abs(all.log_p(id)) / std::numbers::ln2;
  if (request.rival) token.rival_surprise = std::abs(all.log_p(*request.rival)) / std::numbers::ln2;
  token.picked_by = input.dials.greedy() ? Token::PickedBy::kGreedy : Token::PickedBy::kDice;
  token.p_expected = ExpectedOdds(input, funnel).p(id);
  if (!input.allowed.empty()) token.allowed = share_allowed(input, funnel);
  token.stages = funnel.stages;
  for (StageReport& report : token.stages)
    report.charges = std::vector<Charge>();  // They are large, so the inspector recomputes them.
  token.state_before = input.state;
  token.state_after = state_after(input, funnel, id);
  return token;
}

}  // namespace seeit
