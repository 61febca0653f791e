#pragma once

#include <span>
#include <string>
#include <vector>

#include "book/token_counter.h"
#include "conversation/note.h"

namespace seeit {

struct WhiteboardText {
  std::string text;  // Empty if no note fits.
  std::vector<NoteId> notes;
};

// Writes out the notes that fit the budget, oldest first. Pinned ones get in first, then what the user said
// or wrote, and the newest of each kind before the older.
WhiteboardText write_whiteboard(std::span<const Note> notes, int budget, const TokenCounter& counter);

// Finds the notes whose text stands on a whiteboard that was written earlier.
std::vector<NoteId> notes_on(const std::string& whiteboard, std::span<const Note> notes);

}  // namespace seeit
