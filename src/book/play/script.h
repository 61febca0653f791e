#pragma once

#include <memory>
#include <vector>

#include "book/imports/imported.h"
#include "book/token_counter.h"

namespace seeit {

// A cast holds the card, the lorebooks and the preset that a roleplay's set-up names.
using Cast = std::vector<std::shared_ptr<const Imported>>;

// Writes the book's inserts from its cast and its own parts: macros filled in, lore fired, and all in the
// preset's order. The book must have a `play`. The texts in `dials`, such as stop strings, are filled in too.
void write_script(Book& book, const Cast& cast, int context, const TokenCounter& counter,
                  Occasion occasion = Occasion::kNewMessage, Dials* dials = nullptr);

struct CardCost {
  int permanent = 0;
  int temporary = 0;  // The tokens of the greeting and the example dialogue.
};

// Counts a card's tokens. Lore that is always sent counts, and lore that waits for a key does not.
CardCost cost_of(const std::shared_ptr<const Imported>& card, const TokenCounter& counter);

}  // namespace seeit
