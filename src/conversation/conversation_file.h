#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "conversation/conversation.h"

// A whole conversation as one JSON file. docs/storage.md describes the format.
namespace seeit {

// Gives an answer with its prompt and tokens, where the conversation holds only its outline.
using WholeAnswer = std::function<Answer(const Answer& outline)>;

std::string write_conversation_file(const Conversation& conversation, const WholeAnswer& whole);

// Whether the text says that it is one, even if it is cut off or damaged.
bool is_conversation_file(std::string_view text);

// `source` names the file in error messages.
Conversation read_conversation_file(const Json& file, std::string_view source);

}  // namespace seeit
