#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sampling/stage.h"

namespace seeit {

// What each stage did to the guesses at one position, and where the dice landed.
struct Funnel {
  std::vector<StageReport> stages;
  Candidates survivors;
  TokenId pick = 0;
  // The survivors lie side by side from 0 to 1, best first, each as wide as its odds. The pick's stretch
  // starts here.
  double pick_start = 0;
  std::optional<Candidates> before_adaptive_p;  // It learns from the odds that a pick came to it with.

  // A token's odds after the dials: 0 if it was cut.
  double p(TokenId id) const;
};

using StageObserver = std::function<void(const StageReport&, const Candidates&)>;

// The one function that picks a token, for generation, the inspector and the command line alike.
// It is pure: the same input gives the same funnel. `observe` sees the candidates after each stage.
Funnel run_funnel(const FunnelInput& input, const StageObserver& observe = {});

// The state to carry on with, once a token has been written.
SamplerState state_after(const FunnelInput& input, const Funnel& funnel, TokenId written);

// The odds after the dials before any dice are rolled. They differ from a funnel's own only under XTC,
// whose roll decides which of two funnels there is.
class ExpectedOdds {
 public:
  ExpectedOdds(const FunnelInput& input, const Funnel& funnel);
  double p(TokenId id) const;

 private:
  const Funnel& funnel_;
  std::optional<Funnel> other_;
  double other_chance_ = 0;
};

// The random numbers for one position of an answer. They are the same on every machine.
// After a ban the dice are rolled afresh, or they would land only beside the token that was struck out.
Rolls rolls_for(std::uint64_t seed, std::size_t position, std::size_t attempt = 0);

}  // namespace seeit
