#pragma once

#include <span>
#include <vector>

#include "book/window.h"
#include "support/json.h"

namespace seeit {

struct CountedPart : Piece {
  int tokens = 0;  // These are its tokens in the prompt. A dropped part is counted on its own.
};

// A count shares out a prompt's tokens among the parts that they came from. It points into the book.
struct Count {
  std::vector<CountedPart> parts;  // The last part holds the template's own tokens.
  std::vector<PartKind> token_kinds;
};

// A token that straddles the edge of a part counts for the part, not for the template.
Count count_book(const Fit& fit, const TokenCounter& counter);

struct BookDetail {
  bool dropped_messages = false;  // A long chat has very many.
  bool tokens = false;
};

// What `seeit book` prints and the book view shows.
Json describe_book(const Fit& fit, BookDetail detail, const TokenCounter& counter);

}  // namespace seeit
