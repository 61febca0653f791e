#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conversation/conversation.h"
#include "store/claims.h"
#include "store/search.h"

namespace seeit {

struct ListedConversation {
  ConversationId id = 0;
  std::string title;
  std::int64_t changed_ms = 0;
  int answers = 0;
  int findings = 0;
  std::optional<Match> match;
};

// The stored conversations. It needs no model, and any thread may call it.
class ConversationStore {
 public:
  explicit ConversationStore(fs::path database);

  const fs::path& database() const { return database_; }
  Claims::Claim claim(ConversationId id) const;
  // What the user should know before relying on it, if anything.
  std::optional<std::string> warning() const;

  // Newest first. With a search, only those whose title, messages or character's name hold it, whatever its
  // case.
  std::vector<ListedConversation> list(const std::string& search, const NameOfFile& name_of_file) const;
  // Reads the answers only as outlines, which is quick however many tokens they have.
  Conversation outline(ConversationId id) const;
  Answer answer(ConversationId id, AnswerId answer) const;
  // Reads in the rest of that conversation's answers. It is for one thread, which keeps it briefly.
  WholeAnswer reader(std::optional<ConversationId> id) const;

  ConversationId add(const Conversation& conversation) const;
  void rename(ConversationId id, const std::string& title) const;
  void remove(ConversationId id) const;

 private:
  fs::path database_;
  mutable Claims claims_;
};

// The user's own database.
fs::path database_path();

}  // namespace seeit
