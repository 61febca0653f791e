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
  Book book;  // With the whiteboard and the window filled in.
  Prompt prompt;
  int context = 0;
  int answer_room = 0;
  std::optional<Window> next;  // The window that a full book will shrink to. Unset if nothing can go.
  std::vector<NoteId> notes;   // The notes on the book's whiteboard.
  int notes_budget = 0;
  std::optional<std::string> problem;  // What still does not fit after dropping all that can go.

  // The result is below 0 if the book does not fit.
  int free() const { return context - answer_room - static_cast<int>(prompt.ids.size()); }
};

// Drops what does not fit: temporary parts at the start first, then the oldest messages, several at a time.
// Where the cuts fall depends only on the messages before them, so the start of the book holds still from
// one question to the next, and stays in the KV cache.
Fit fit_book(Book book, std::span<const Note> notes, int context, int max_tokens,
             const TokenCounter& counter);

// Counts a book that has been sent, and leaves its window and whiteboard as they were. The result lists those
// of `notes` that stand on that whiteboard.
Fit fit_as_sent(Book book, std::span<const Note> notes, int context, int max_tokens,
                const TokenCounter& counter);

}  // namespace seeit
