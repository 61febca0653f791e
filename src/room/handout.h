#pragma once

#include <optional>
#include <string>

#include "conversation/conversation.h"
#include "store/search.h"

namespace seeit {

// Which answers a handout shows: the chat down to `last`, or that answer alone.
struct HandoutPlan {
  std::optional<AnswerId> last;  // Unset: the one that is shown.
  bool alone = false;
  std::vector<AnswerId> also;  // Exchanges that are off the chat's path, such as a question in mid-lesson.
};

// One HTML file that needs nothing else, whose tokens still show their guesses. Of the book it holds only
// the messages, the greeting and the character's name.
std::string write_handout(const Conversation& conversation, const WholeAnswer& whole, const HandoutPlan& plan,
                          const NameOfFile& name_of_file);

}  // namespace seeit
