#pragma once

#include <cmath>

#include "training/parameters.h"

namespace seeit::training {

// lab 6 begin: AdamW: the nudge
// Each weight moves against its recent mean slope, in units of how large that slope usually is.
struct AdamW {
  static constexpr float kKeepsOfMean = 0.9F;
  static constexpr float kKeepsOfSquare = 0.99F;
  static constexpr float kEpsilon = 1e-8F;
  static constexpr float kDecay = 0.1F;  // Every weight also shrinks a little, unless it is needed.

  Numbers mean;
  Numbers mean_square;

  // `step` counts from 1. The weights from `begin` to `end` are nudged.
  void nudge(Numbers& weights, const Numbers& slopes, int step, float rate, std::size_t begin,
             std::size_t end) {
    // Both means start at 0, so the first few are too small by these factors.
    const auto filled = static_cast<float>(1 - std::pow(kKeepsOfMean, step));
    const auto filled_square = static_cast<float>(1 - std::pow(kKeepsOfSquare, step));
    for (std::size_t at = begin; at < end; ++at) {
      mean[at] += (1 - kKeepsOfMean) * (slopes[at] - mean[at]);
      mean_square[at] += (1 - kKeepsOfSquare) * (slopes[at] * slopes[at] - mean_square[at]);
      const float usual = std::sqrt(mean_square[at] / filled_square) + kEpsilon;
      weights[at] -= rate * (mean[at] / (filled * usual) + kDecay * weights[at]);
    }
  }
};
// lab 6 end

}  // namespace seeit::training
