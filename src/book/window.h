#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "book/book.h"
#include "book/token_counter.h"
#include "conversation/note.h"

namespace seeit {

// A book that has been made to fit its context.
struct Fit {
  Book book;  // With its whiteboard and window filled in.
  Prompt prompt;
  int context = 0;
  int answer_room = 0;
  std::optional<Window> next;  // What it will shrink to when it is full. Unset if nothing can go.
  std::vector<NoteId> notes;   // Those on its whiteboard.
  int notes_budget = 0;
  std::optional<std::string> problem;  // What does not fit even so.

  // Below 0 if it does not fit.
  int free() const { return context - answer_room - static_cast<int>(prompt.ids.size()); }
};

// The rolling window. Temporary parts at the start go first, then the oldest messages, several at a time.
// Where the cuts fall depends only on the messages before them, so the start of the book holds still from
// one question to the next, and stays in the KV cache.
Fit fit_book(Book book, std::span<const Note> notes, int context, int max_tokens,
             const TokenCounter& counter);

}  // namespace seeit
