#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sampling/stage.h"

namespace seeit {

// From the least to the most that a figure can be. NaN if nothing is known of it.
struct Range {
  double low = 0;
  double high = 0;

  // The figure itself, or NaN if it is not pinned down.
  double exact() const;
};

// The funnel, where only the best few guesses' odds are known.
struct PartialFunnel {
  struct Step {
    std::string_view name;
    std::string_view skipped;
    Range kept;
    std::vector<Range> odds;  // Of each known guess, after it.
  };

  std::vector<Step> steps;
  std::string_view blind_from;  // The first stage that needs more than those odds, if any.
};

// Runs the funnel on the two extremes of what the unknown odds can be: in as few tokens as possible, and
// spread over the whole vocabulary. What comes out the same, in each of the `orders` that the engine may use,
// is exact.
PartialFunnel run_partial_funnel(std::span<const double> odds, int vocabulary, const Dials& dials,
                                 std::span<const std::string> orders);

}  // namespace seeit
