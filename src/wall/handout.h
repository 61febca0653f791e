#pragma once

#include <optional>
#include <string>

#include "conversation/conversation_file.h"

namespace seeit {

// Which answers a handout shows: the chat down to `last`, or that answer alone.
struct HandoutPlan {
  std::optional<AnswerId> last;  // Unset: the newest.
  bool alone = false;
};

// One HTML file that needs nothing else, whose tokens still show their guesses. It leaves out the system
// prompt and the rest of the book.
std::string write_handout(const Conversation& conversation, const WholeAnswer& whole,
                          const HandoutPlan& plan);

}  // namespace seeit
