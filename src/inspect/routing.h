#pragma once

#include <vector>

#include "engine/engine.h"

// Which experts did each token go to?
namespace seeit {

struct ChosenExpert {
  int expert = 0;
  float weight = 0;
};

// For each layer, one token's experts, the weightiest first. A layer with no experts has an empty list.
using TokenRouting = std::vector<std::vector<ChosenExpert>>;
using Routing = std::vector<TokenRouting>;

// Throws unless the engine's model has experts, and lets us see them.
void require_experts(const Engine& engine);

// Gives the routing of the tokens from position `first` on.
Task<Routing> route(Engine& engine, const TokenIds& tokens, int first);

// How far two texts go to different experts.
struct RoutingContrast {
  static constexpr int kLeastTokens = 8;
  static constexpr int kMostTokens = 256;

  // The expert that most prefers the first text. It is found on the first half of each text, and these shares
  // of tokens are from the second halves, since the best of hundreds looks special even by chance.
  ModelPart keenest;
  double share_of_first = 0;
  double share_of_second = 0;
  double shared =
      0;  // The share of the first text's choices that went to an expert that the second used too.
};

Task<RoutingContrast> contrast_routing(Engine& engine, const std::string& first, const std::string& second);

}  // namespace seeit
