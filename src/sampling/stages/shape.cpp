// The stages that make the odds sharper or flatter.
#include <algorithm>
#include <cmath>

#include "sampling/stages/stages.h"

namespace seeit::stages {
namespace {

double dynamic_temperature(const Candidates& candidates, const Dials& dials) {
  const double low = std::max(0.0, dials.temperature - dials.dynatemp_range);
  const double high = dials.temperature + dials.dynatemp_range;
  const double torn = std::clamp(candidates.entropy() / std::log(candidates.size()), 0.0, 1.0);
  return std::lerp(low, high, std::pow(torn, dials.dynatemp_exponent));
}

}  // namespace

// lab 5 begin: Temperature divides every score
void temperature(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  const Dials& dials = input.dials;
  const bool dynamic =
      dials.dynatemp_range > 0 && !dials.greedy() && dials.mirostat == 0 && candidates.size() > 1;
  const double used = dynamic ? dynamic_temperature(candidates, dials) : dials.temperature;
  report.value = used;
  if (used == 0) {
    candidates.keep({candidates.favourite()});
  } else if (used != 1) {
    candidates.divide_scores(used);
    report.acted = candidates.size() > 1;
  }
}
// lab 5 end

void smoothing(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  const double best = candidates.score(candidates.favourite());
  const double square = input.dials.smoothing_factor * (3 - input.dials.smoothing_curve) / 2;
  const double cube = input.dials.smoothing_factor * (input.dials.smoothing_curve - 1) / 2;
  for (int index = 0; index < candidates.size(); ++index) {
    const double gap = candidates.score(index) - best;
    candidates.set_score(index, best + gap * gap * (cube * gap - square));
  }
  report.acted = candidates.size() > 1;
}

}  // namespace seeit::stages
