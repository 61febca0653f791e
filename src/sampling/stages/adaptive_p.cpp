// Adaptive-p gives each guess a new score by how near its odds are to an aim. The aim moves against the odds
// of the latest picks, so that their mean stays near the target. The numbers are llama.cpp's.
#include <algorithm>
#include <cmath>

#include "sampling/stages/stages.h"

namespace seeit::stages {
namespace {

constexpr double kAimWidth = 0.3;
constexpr double kAimSharpness = 10;
constexpr double kScoreAtTheAim = 5;

double mean_of_picks(const FunnelInput& input) {
  return input.state.adaptive_mean.value_or(input.dials.adaptive_target);
}

}  // namespace

void adaptive_p(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  const double aim = std::clamp(2 * input.dials.adaptive_target - mean_of_picks(input), 0.0, 1.0);
  std::vector<float> scores(candidates.size());
  for (int index = 0; index < candidates.size(); ++index) {
    const double miss = std::abs(candidates.p(index) - aim) / kAimWidth;
    scores[index] = static_cast<float>(kScoreAtTheAim - kAimSharpness * miss * miss / (1 + miss));
  }
  candidates.replace_scores(std::move(scores));
  report.value = aim;
  report.acted = candidates.size() > 1;
}

double next_adaptive_mean(const FunnelInput& input, double p) {
  return std::lerp(p, mean_of_picks(input), input.dials.adaptive_decay);
}

}  // namespace seeit::stages
