#pragma once

#include <span>
#include <string>
#include <vector>

#include "book/play/lore_keys.h"
#include "book/token_counter.h"

namespace seeit {

struct FiredLore {
  const LoreEntry* entry = nullptr;
  std::string text;  // The entry's text, with its macros filled in.
  std::string why;   // Which word fired the entry, or why the entry was left out after firing.
  bool left_out = false;
};

// All that decides which entries fire.
struct LoreScene {
  std::span<const Lorebook* const> books;
  std::vector<Said> messages;  // The newest comes last.
  KeyFinder::Background background;
  Occasion occasion = Occasion::kNewMessage;
  int budget = 0;
};

// Finds the entries that the chat calls for, in order of their insertion.
std::vector<FiredLore> fire_lore(const LoreScene& scene, const Play& play, Macros& macros,
                                 const TokenCounter& counter);

}  // namespace seeit
