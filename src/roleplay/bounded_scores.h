#pragma once

#include <array>
#include <vector>

#include "engine/reading.h"

namespace seeit {

// A whole vocabulary's scores at the two extremes that the best ones leave open: with the other odds in as
// few tokens as possible, and spread evenly.
std::array<std::vector<float>, 2> bounds_of(const Scores& scores);

}  // namespace seeit
