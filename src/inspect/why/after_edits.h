#pragma once

#include "inspect/why/why.h"

namespace seeit {

// What becomes of a selection once some pieces of its book are struck out or reworded.
struct AfterEdits {
  double logprob = 0;
  Token first;  // These two are the selection's first token, in the whole book and in the edited one.
  Token first_edited;
  std::string text;  // The model writes this from there, at temperature 0.
};

// Gives the first words that the model writes after these tokens, at temperature 0.
Task<std::string> way_on_from(Engine& engine, const TokenIds& tokens);

Task<AfterEdits> after_edits(Engine& engine, const Why& why, const TextEdits& edits);

}  // namespace seeit
