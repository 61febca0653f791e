#include "text/merged_messages.h"

#include <algorithm>

namespace seeit {
namespace {

std::vector<Message> with_the_user_first(std::vector<Message> messages) {
  const auto first =
      std::ranges::find_if(messages, [](const Message& message) { return message.role != "system"; });
  if (first == messages.end() || first->role == "assistant") messages.insert(first, {"user", ""});
  return messages;
}

std::vector<Message> taking_turns(const std::vector<Message>& messages, bool system_first) {
  std::vector<Message> merged;
  for (Message message : messages) {
    const bool opens = merged.empty() || merged.back().role == "system";
    if (message.role == "system" && !(system_first && opens)) message.role = "user";
    const bool stands_alone = message.role == "tool" || !message.calls.empty();
    if (merged.empty() || merged.back().role != message.role || stands_alone) {
      merged.push_back(std::move(message));
    } else {
      merged.back().content.append("\n\n").append(message.content);
    }
  }
  return with_the_user_first(std::move(merged));
}

}  // namespace

MergedMessages merge_messages(const std::vector<Message>& messages, int attempt) {
  switch (attempt) {
    case 0:
      return {messages};
    case 1:
      return {with_the_user_first(messages),
              "This template wants you to speak first, so an empty message from you was added."};
    case 2:
      return {taking_turns(messages, true),
              "This template wants the two sides to take turns, so messages in a row were merged, and later "
              "system messages count as yours."};
    default:
      return {taking_turns(messages, false),
              "This template has no system role, so system messages count as yours, and messages in a row "
              "were merged."};
  }
}

}  // namespace seeit
