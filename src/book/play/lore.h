#pragma once

#include <span>
#include <string>
#include <vector>

#include "book/imports/lorebook.h"
#include "book/play/macros.h"
#include "book/token_counter.h"
#include "conversation/play.h"

namespace seeit {

struct FiredLore {
  const LoreEntry* entry = nullptr;
  std::string text;  // Its macros are filled in.
  std::string why;   // This says which word fired the entry, or why it was left out all the same.
  bool left_out = false;
};

struct Said {
  std::string_view speaker;
  std::string_view text;
};

// Finds the entries that the chat calls for, in order of their insertion. `messages` end with the newest.
std::vector<FiredLore> fire_lore(std::span<const Lorebook* const> books, std::span<const Said> messages,
                                 const Play& play, int budget, const Macros& macros,
                                 const TokenCounter& counter);

}  // namespace seeit
