#pragma once

#include <span>
#include <vector>

// The passes over a whole vocabulary, in SIMD. Except in extremes(), all values must be finite.
namespace seeit {

struct Extremes {
  float lowest = 0;
  float highest = 0;
  bool finite = true;  // If not, the other two mean nothing.
};
Extremes extremes(std::span<const float> values);

struct ExponentialSums {
  double weights = 0;
  double weighted_exponents = 0;
};

// The sums of weight = exp(score - best), and of weight * (score - best). They run in double,
// since 150,000 small odds drift in float.
ExponentialSums exponentiate(std::span<const float> scores, float best);

// In ascending order.
std::vector<int> indexes_at_least(std::span<const float> values, float floor);

// Sorts `indexes` so that the highest value comes first, and the lower index among equals.
void rank(std::span<const float> values, std::vector<int>& indexes);

}  // namespace seeit
