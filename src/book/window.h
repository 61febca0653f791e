#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "book/book.h"
#include "book/token_counter.h"
#include "conversation/note.h"

namespace seeit {

// This is a book that has been made to fit its context.
struct Fit {
  Book book;  // Its whiteboard and window are filled in.
  Prompt prompt;
  int context = 0;
  int answer_room = 0;
  std::optional<Window> next;  // A full book will shrink to this. It is unset if nothing can go.
  std::vector<NoteId> notes;   // These notes are on its whiteboard.
  int notes_budget = 0;
  std::optional<std::string> problem;  // This says what does not fit, with all dropped that can be.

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
