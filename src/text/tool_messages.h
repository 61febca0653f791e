#pragma once

#include <vector>

#include "support/json.h"
#include "text/message.h"

namespace seeit {

// Gives each call a result of its own, with the call's id. A result that follows no call becomes the user's.
std::vector<Message> pair_results_with_calls(const std::vector<Message>& messages);

// The messages as templates take them.
OrderedJson messages_for_template(const std::vector<Message>& messages);
// OpenAI's API takes a call's arguments inside a string.
void write_arguments_as_text(OrderedJson& messages);

}  // namespace seeit
