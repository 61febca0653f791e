#pragma once

#include <string>
#include <vector>

#include "book/moment.h"
#include "engine/engine.h"
#include "inspect/inspector.h"

namespace seeit {

// A lab's text, with no chat template, and the tokens picked after it. Nothing of it is stored.
struct Passage {
  static constexpr std::size_t kMaxPicked = 200;
  static constexpr std::size_t kMaxSettings = 8;

  std::string text;
  TokenIds picked;

  // The text's own tokens. Throws if there is nothing to go on from.
  TokenIds prompt(const Engine& engine) const;
};

struct ReadPassage {
  std::vector<Token> picked;  // Each has the odds that the model gave it.
  Moment next;                // Its token is the model's favourite.
};

Task<ReadPassage> read_passage(Engine& engine, Replayer& replayer, const Passage& passage);

struct NextToken {
  std::vector<Token> picked;
  std::vector<Inspection> funnels;  // There is one for each setting.
};

// Labs 3 and 5: shows the funnel for the token after a passage, under each of several settings.
Task<NextToken> compare_settings(Engine& engine, Replayer& replayer, const Passage& passage,
                                 std::span<const Dials> settings, std::uint32_t seed);

}  // namespace seeit
