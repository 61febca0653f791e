#pragma once

#include <optional>
#include <vector>

#include "wall/wall.h"

namespace seeit {

struct DiagnosisPlan {
  static constexpr int kMaxTokens = 10'000;

  AnswerId last = 0;
  std::vector<std::optional<Dials>> settings;  // Unset: the dials that each token was written under.
  int tokens = 600;  // It reads answers from the last one back, until it has this many.
  Asking book;       // For an imported answer, which has none of its own.
};

// What the settings really did along a chat, with its tokens as evidence.
Json diagnose(Wall& wall, const DiagnosisPlan& plan);

}  // namespace seeit
