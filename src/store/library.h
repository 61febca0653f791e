#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conversation/conversation_file.h"
#include "store/claims.h"

namespace seeit {

// The stored conversations. It needs no model, and any thread may call it.
class Library {
 public:
  explicit Library(fs::path database);

  const fs::path& database() const { return database_; }
  Claims::Claim claim(ConversationId id) const;
  // What the user should know before relying on it, if anything.
  std::optional<std::string> warning() const;

  // Newest first. With a search, only those whose title or messages hold it, whatever its case.
  Json list(const std::string& search) const;
  // With its answers as outlines, which is quick however many tokens they have.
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
