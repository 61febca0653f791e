#pragma once

#include <SQLiteCpp/Database.h>

#include <string>

#include "conversation/conversation.h"

namespace seeit {

// Looks for a text in stored messages. SQLite's own LIKE ignores case only in ASCII.
class Search {
 public:
  explicit Search(const std::string& text);

  // An empty search is in everything.
  bool is_in(const std::string& text) const;
  // The first answer that has it, with the words around it. Null if there is none, or no search.
  Json first_match(const SQLite::Database& database, ConversationId id) const;

 private:
  std::string folded_;
};

}  // namespace seeit
