#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <variant>

#include "store/changes.h"
#include "store/conversation_store.h"

namespace seeit {

struct Written {
  ConversationId id = 0;
  Claims::Claim claim;  // Set if the conversation is new, and taken before any other program could see it.
};

struct WriteFailure {
  std::string message;
  bool locked = false;  // Another program holds the database, which usually lasts only a moment.
};

using WriteResult = std::variant<Written, WriteFailure>;

// Writes changes over one connection, which stays open since an answer is saved twice a second.
class ConversationWriter {
 public:
  explicit ConversationWriter(const ConversationStore& store) : store_(store) {}

  // Returns once the changes are on the disk, or after waiting for a locked database for `patience`.
  WriteResult write(const Conversation& conversation, const Changes& changes,
                    std::chrono::milliseconds patience);

 private:
  const ConversationStore& store_;
  std::optional<SQLite::Database> database_;
};

}  // namespace seeit
