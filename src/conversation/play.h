#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

// Which of the user's imported files a book is made from. Each is named by its id.
struct Play {
  std::optional<std::string> character;
  std::vector<std::string> lorebooks;
  std::optional<std::string> prompts;  // A chat-completion preset.
  std::string user = "User";
  int greeting = 0;  // Among the card's. -1 for none, as in a chat that brought its own.

  // Defaults, for a lorebook or an entry that has no setting of its own.
  std::optional<int> lore_budget;  // Unset: a quarter of the context.
  int scan_depth = 2;
  bool whole_words = true;

  // The ids of all the files named above.
  std::vector<std::string> files() const;
};

Play read_play(const Json& json);
Json to_json(const Play& play);

}  // namespace seeit
