#pragma once

#include <string>
#include <vector>

#include "book/moment.h"
#include "engine/engine.h"

namespace seeit {

// A lab's text, with no chat template, and the tokens picked after it. Nothing of it is stored.
struct Passage {
  static constexpr std::size_t kMaxPicked = 200;

  std::string text;
  TokenIds picked;

  // The text's own tokens. Throws if there is nothing to go on from.
  TokenIds prompt(const Engine& engine) const;
};

struct Reading {
  std::vector<Token> picked;  // With the odds that the model gave each.
  Moment next;                // Its token is the model's favourite.
};

Reading read_passage(Engine& engine, const Passage& passage);

}  // namespace seeit
