#pragma once

#include <SQLiteCpp/Database.h>

#include <functional>
#include <optional>
#include <string>

#include "conversation/conversation.h"

namespace seeit {

// Gives the name of the imported file with this id, or nothing if there is no such file.
using NameOfFile = std::function<std::optional<std::string>(const std::string& id)>;

struct Match {
  AnswerId answer = 0;
  std::string text;  // The words around what was found.
};

// Looks for a text in stored messages. SQLite's own LIKE ignores case only in ASCII.
class Search {
 public:
  Search(const std::string& text, NameOfFile name_of_file);

  // An empty search is in everything.
  bool is_in(const std::string& text) const;
  // The first match in the chat as it was shown, or else in another branch. An empty search has none.
  std::optional<Match> best_match(const SQLite::Database& database, ConversationId id) const;

 private:
  std::optional<Match> match_in(AnswerId answer, const std::string& text) const;
  std::optional<Match> match_in_opening(const SQLite::Database& database, ConversationId id,
                                        AnswerId first) const;

  std::string folded_;
  NameOfFile name_of_file_;
};

}  // namespace seeit
