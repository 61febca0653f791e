#include "book/imports/chat_file.h"
#include "fuzz/target.h"

void seeit::fuzz::read(std::string_view input) {
  if (!is_chat_file(input)) return;
  Report report;
  const Conversation conversation = read_chat_file(input, report).conversation;
  const std::string exported = write_chat_file(conversation, conversation.answers.rbegin()->first, {});
  // What we export must import again.
  try {
    read_chat_file(exported, report);
  } catch (const Error& refusal) {
    throw std::logic_error(refusal.what());
  }
}
