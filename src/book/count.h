#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "book/window.h"

namespace seeit {

struct CountedPart : Piece {
  int tokens = 0;  // The part's tokens in the prompt. A dropped part is counted on its own.
};

// A count shares out a prompt's tokens among the parts that they came from. It points into the book.
struct Count {
  std::vector<CountedPart> parts;  // The last part holds the template's own tokens.
  std::vector<PartKind> token_kinds;
};

// A token that straddles the edge of a part counts for the part, not for the template.
Count count_book(const Fit& fit, const TokenCounter& counter);

struct BookDetail {
  bool dropped_messages = false;  // A long chat has very many, so they are listed only on request.
  bool tokens = false;
};

// What `seeit book` prints and the book view shows. Unlike a Count, a description owns its texts.
struct BookDescription {
  struct Part {
    PartKind kind = PartKind::kMessage;
    std::string role;
    std::string text;
    int tokens = 0;
    bool permanent = false;
    bool dropped = false;
    bool next = false;           // The part is among the next to be dropped.
    std::optional<int> message;  // A message of the history has its place there.
    struct Placement {
      std::string label;
      std::optional<int> depth;
      std::string why;
    };
    std::optional<Placement> insert;  // A roleplay's or a client's part says where it stands, and why.
  };
  struct Token {
    std::string text;
    PartKind kind = PartKind::kMessage;
  };

  Prompt prompt;
  std::vector<Part> parts;
  // One token for each of the prompt's ids, listed only on request.
  std::optional<std::vector<Token>> tokens;
  int context = 0;
  int answer_room = 0;
  int free = 0;
  int dropped_messages = 0;
  std::int64_t dropped_tokens = 0;  // Counts only dropped messages, and no other dropped part.
  std::vector<NoteId> notes;
  int notes_budget = 0;
  std::optional<std::string> problem;
};

BookDescription describe_book(const Fit& fit, BookDetail detail, const TokenCounter& counter);

}  // namespace seeit
