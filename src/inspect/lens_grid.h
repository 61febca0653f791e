#pragma once

#include <vector>

#include "engine/engine.h"
#include "inspect/token_odds.h"

namespace seeit {

// How likely one token is to come next, by the logit lens, after each layer and at each position.
struct LensGrid {
  static constexpr int kMaxPositions = 256;

  TokenText token;
  int first = 0;                       // The position of the first column.
  std::vector<std::string> texts;      // The token that stands at each position.
  std::vector<std::vector<double>> p;  // A row for each layer.
  std::vector<std::vector<int>> rank;
};

// Each cell costs a product with the whole output matrix, so only the last `positions` are looked at.
Task<LensGrid> follow_through_lens(Engine& engine, const TokenIds& tokens, TokenId followed, int positions);

}  // namespace seeit
