#pragma once

#include <string>
#include <vector>

#include "labs/bpe_trainer.h"

namespace seeit {

// A word as the symbols that spell it, such as {"l", "o", "w", "_"}.
using Spelling = std::vector<std::string>;

// Does what BpeTrainer does, slowly, in a form that lab 2 can show. A test holds the two equal.
std::vector<CountedPair> plain_bpe_train(std::vector<Spelling> words, int rounds);

}  // namespace seeit
