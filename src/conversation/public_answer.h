#pragma once

#include "conversation/answer.h"

namespace seeit {

// The words around an answer that may leave the presenter's screen, for phones and handouts.
struct PublicWords {
  std::string question;
  std::string prefill;
};

// A raw prompt or a client's request holds the system prompt and the persona too, so of a request only the
// user's own message is public, and of a raw prompt nothing. The answer must be whole.
PublicWords public_words(const Answer& answer);

// Takes out the dials that hold the user's own words, and an error's message, which may name a server.
void keep_only_public_settings(Answer& answer);

// The character's first message, if the book that this whole answer was sent began with one.
std::string greeting_in(const Answer& answer);

}  // namespace seeit
