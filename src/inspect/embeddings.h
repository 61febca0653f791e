#pragma once

#include "engine/engine.h"
#include "inspect/token_odds.h"

// The rows of numbers that stand for tokens, as the model's file has them.
namespace seeit {

std::vector<float> embedding_of(const Engine& engine, TokenId id);

struct Neighbour {
  TokenId id = 0;
  std::string text;
  double likeness = 0;  // This is the cosine of the angle between the two rows.
};

struct Neighbourhood {
  TokenText token;
  std::vector<float> row;
  std::vector<Neighbour> neighbours;
};

Neighbourhood neighbours_of(const Engine& engine, TokenId id);

struct PlacedWord {
  std::string text;
  TokenIds ids;  // A word of several tokens stands at their mean.
  double x = 0;
  double y = 0;
};

// Each word is spelt as it would be inside a sentence, with a space in front.
std::vector<PlacedWord> map_words(const Engine& engine, const std::vector<std::string>& words);

}  // namespace seeit
