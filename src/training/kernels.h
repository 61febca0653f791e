#pragma once

#include "training/grid.h"

// The three pieces of training that are worth SIMD. The rest is plain loops.
namespace seeit::training {

// Adds the matrix product of `left` and `right` to `sum`. Either factor may be transposed.
void add_product(Grid left, Grid right, Grid sum);

// Turns scores into odds, in place.
void softmax(std::span<float> scores);

void sigmoid(std::span<const float> in, std::span<float> out);

}  // namespace seeit::training
