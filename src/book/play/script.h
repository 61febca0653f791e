#pragma once

#include <memory>
#include <vector>

#include "book/imports/imported.h"
#include "book/token_counter.h"

namespace seeit {

// The files that a `Play` names.
using Cast = std::vector<std::shared_ptr<const Imported>>;

// Writes the book's inserts from its cast and its own parts: macros filled in, lore fired, and all in the
// preset's order. The book must have a `play`.
void write_script(Book& book, const Cast& cast, int context, const TokenCounter& counter);

struct CardCost {
  int permanent = 0;
  int temporary = 0;  // The greeting and the example dialogue.
};

// With its lore that is always in, and none that waits for a key.
CardCost cost_of(const std::shared_ptr<const Imported>& card, const TokenCounter& counter);

}  // namespace seeit
