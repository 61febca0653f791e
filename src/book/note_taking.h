#pragma once

#include <span>
#include <vector>

#include "book/book.h"
#include "conversation/note.h"
#include "engine/complete.h"

// After an answer, a second trip to the model takes notes. This is what it asks, and what is made of the
// reply.
namespace seeit {

// `book` is the one that the answer was sent. The request starts with the same tokens, so it forks from
// their KV cache, and it leaves the exchange cached as the next book will have it.
Request note_request(Book book, const std::string& answer, int context, const ModelText& model);

// The facts that the user stated become notes in the user's own words, and the model's reply says which of
// them come first. Whatever else the reply claims is flagged. In a roleplay, though, what the character says
// is true of the story, so a line that the answer supports is kept too. Repeats of `earlier` notes are left
// out.
std::vector<Note> notes_from(const Ending& reply, std::string_view question, std::string_view answer,
                             std::span<const Note> earlier, bool roleplay = false);

}  // namespace seeit
