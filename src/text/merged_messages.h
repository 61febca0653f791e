#pragma once

#include <string_view>
#include <vector>

#include "text/message.h"

namespace seeit {

// The same chat in a form that a stricter template may take. No word of it is lost or moved.
struct MergedMessages {
  std::vector<Message> messages;
  std::string_view how;  // For the user. Empty for the chat as it is.
};

// Attempt 0 is the chat as it is, and each later one is plainer.
constexpr int kMergeAttempts = 4;
MergedMessages merge_messages(const std::vector<Message>& messages, int attempt);

}  // namespace seeit
