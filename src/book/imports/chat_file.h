#pragma once

#include <string>
#include <string_view>

#include "book/imports/loose.h"
#include "conversation/conversation.h"

// SillyTavern's chats, which are JSON Lines.
namespace seeit {

struct ForeignChat {
  Conversation conversation;  // Each swipe is a branch.
  std::string character;
  std::string user;
};

bool is_chat_file(std::string_view text);
ForeignChat read_chat_file(std::string_view text, Report& report);
// Reads what translate_chat() gives.
ForeignChat read_chat_lines(const Json& lines, Report& report);

struct ChatNames {
  std::string character = "Assistant";
  std::string user = "User";
  std::string greeting;  // The card's, if the chat began with it.
};

// The chat down to `last`. The other answers to each question are its swipes.
std::string write_chat_file(const Conversation& conversation, std::optional<AnswerId> last,
                            const ChatNames& names);

}  // namespace seeit
