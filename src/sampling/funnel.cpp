#include "sampling/funnel.h"

#include <cmath>
#include <utility>

#include "sampling/order.h"
#include "sampling/stages/stages.h"

namespace seeit {
namespace {

// SplitMix64's step.
std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// lab 3 begin: Rolling the dice
void roll_dice(Funnel& funnel, double roll) {
  const Candidates& survivors = funnel.survivors;
  double start = 0;
  // If rounding leaves the roll past the end, the last token with any odds takes it.
  for (const int index : survivors.best_covering(roll)) {
    funnel.pick = survivors.id(index);
    funnel.pick_start = start;
    start += survivors.p(index);
    if (roll < start) break;
  }
}
// lab 3 end

}  // namespace

double Funnel::p(TokenId id) const {
  const auto index = survivors.find(id);
  return index ? survivors.p(*index) : 0;
}

// lab 3 begin: From scores to one token
Funnel run_funnel(const FunnelInput& input, const StageObserver& observe) {
  Funnel funnel{.survivors = Candidates(input.scores)};
  Candidates& candidates = funnel.survivors;
  TokenId favourite = candidates.id(candidates.favourite());
  for (const Stage* stage : active_stages(input.dials, !input.allowed.empty())) {
    StageReport report{.name = stage->name, .skipped = stage->why_idle(input.dials)};
    const int before = candidates.size();
    if (report.skipped.empty() && stage->apply == stages::adaptive_p) funnel.before_adaptive_p = candidates;
    if (report.skipped.empty()) stage->apply(candidates, input, report);
    report.kept = candidates.size();
    report.acted |= report.kept < before;
    if (report.acted) {
      const TokenId previous = std::exchange(favourite, candidates.id(candidates.favourite()));
      report.changed_favourite = favourite != previous;
    }
    if (observe) observe(report, candidates);
    funnel.stages.push_back(std::move(report));
  }
  roll_dice(funnel, input.rolls.dice);
  return funnel;
}
// lab 3 end

SamplerState state_after(const FunnelInput& input, const Funnel& funnel, TokenId written) {
  if (!funnel.before_adaptive_p && (input.dials.mirostat == 0 || input.dials.greedy())) return {};
  // A cut token can only have been picked by hand, and a sampler learns nothing from it.
  const std::optional<int> index = funnel.survivors.find(written);
  if (!index || funnel.survivors.p(*index) == 0) return input.state;
  if (funnel.before_adaptive_p)
    return {.adaptive_mean = stages::next_adaptive_mean(input, funnel.before_adaptive_p->p(*index))};
  return {.mirostat_mu = stages::next_mirostat_mu(input, funnel.survivors.p(*index))};
}

ExpectedOdds::ExpectedOdds(const FunnelInput& input, const Funnel& funnel) : funnel_(funnel) {
  const double chance = input.dials.xtc_probability;
  if (chance == 0 || chance == 1) return;
  const bool fired = input.rolls.xtc < chance;
  FunnelInput other = input;
  other.rolls.xtc = fired ? chance : 0;
  other_ = run_funnel(other);
  other_chance_ = fired ? 1 - chance : chance;
}

double ExpectedOdds::p(TokenId id) const {
  return other_ ? std::lerp(funnel_.p(id), other_->p(id), other_chance_) : funnel_.p(id);
}

Rolls rolls_for(std::uint64_t seed, std::size_t position, std::size_t attempt) {
  const std::uint64_t base = scramble(scramble(seed) ^ position);
  const auto roll = [&](std::uint64_t purpose) {
    return static_cast<double>(scramble(base ^ purpose) >> 11) * 0x1p-53;
  };
  return {.dice = roll(2 * attempt), .xtc = roll(2 * attempt + 1)};
}

}  // namespace seeit
