#pragma once

#include <span>
#include <vector>

#include "book/book.h"
#include "conversation/note.h"
#include "engine/complete.h"

// The second trip to the model: what it is asked, and what is made of its reply.
namespace seeit {

// `book` is the one that the answer was sent. The request starts with the same tokens, so it forks from
// their KV cache, and it leaves the exchange cached as the next book will have it.
Request note_request(Book book, const std::string& answer, int context, const ModelText& model);

// Each line as a note, weighed against the exchange. Repeats of `earlier` notes are left out.
std::vector<Note> notes_from(const Ending& reply, std::string_view question, std::string_view answer,
                             std::span<const Note> earlier);

}  // namespace seeit
