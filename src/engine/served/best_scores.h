#pragma once

#include <utility>
#include <vector>

#include "support/token_id.h"

namespace seeit {

// The best scores at a position, in falling order, as a server lists them.
struct BestScores {
  std::vector<std::pair<TokenId, float>> best;
  double total = 0;  // A token's odds over the whole vocabulary are exp(score - total).
};

struct ScoresWanted {
  int count = 0;
  bool true_level = true;  // If not, all may be off by one constant, which only the repeat penalty minds.
};

}  // namespace seeit
