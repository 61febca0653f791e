#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/moment.h"
#include "engine/engine.h"

namespace seeit {

constexpr int kMaxExploreRounds = 16;

struct ExploredToken {
  std::optional<std::size_t> parent;  // Its parent's place in the list. The first tokens have none.
  TokenId id = 0;
  std::string text;
  double p = 0;
  double p_path = 0;  // The odds of the whole path that ends with it.
  bool ends = false;
};

struct Exploration {
  std::vector<ExploredToken> nodes;
};

// Finds the likeliest ways on from a position, in the model's own odds, as a tree. Each round asks the model
// about the few likeliest paths that are still open.
Task<Exploration> explore(Engine& engine, const Moment& moment, int rounds);

}  // namespace seeit
