#pragma once

#include <span>
#include <vector>

// The passes over a whole vocabulary, in SIMD. All values must be finite.
namespace seeit {

float highest(std::span<const float> values);

struct ExponentialSums {
  double weights = 0;
  double weighted_exponents = 0;  // Of weight * (score - best).
};

// weights[i] = exp(scores[i] - best). The sums are in double, since 150,000 small odds drift in float.
ExponentialSums exponentiate(std::span<const float> scores, float best, std::span<float> weights);

// In ascending order.
std::vector<int> indexes_at_least(std::span<const float> values, float floor);

// Sorts `indexes` so that the highest value comes first, and the lower index among equals.
void rank(std::span<const float> values, std::vector<int>& indexes);

}  // namespace seeit
