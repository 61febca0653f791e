#pragma once

#include <string>
#include <string_view>

#include "support/json.h"

// The two wrappers that a card comes in.
namespace seeit {

constexpr std::size_t kMaxCardBytes = std::size_t{32} << 20;

struct Unwrapped {
  Json card;
  std::string portrait;  // Empty if there is none.
};

Unwrapped unwrap_png(std::string_view file);
Unwrapped unwrap_charx(std::string_view file);

// "image/png" and the like, from its first bytes. Empty for anything else, such as SVG, which can hold
// scripts.
std::string_view picture_type(std::string_view bytes);

}  // namespace seeit
