#pragma once

#include <string>
#include <string_view>

#include "support/json.h"

// Besides plain JSON, a card can come inside a PNG picture or a CHARX or BYAF archive. NovelAI puts lorebooks
// in PNGs too.
namespace seeit {

constexpr std::size_t kMaxCardBytes = std::size_t{32} << 20;

struct Unwrapped {
  Json card;
  std::string portrait;  // Empty if the card has no picture.
};

// RisuAI puts a JPEG, the portrait, before the archive.
bool is_charx(std::string_view file);

Unwrapped unwrap_png(std::string_view file);
Unwrapped unwrap_charx(std::string_view file);

// Tells a picture's media type, such as "image/png", from its first bytes. Anything else gives an empty text.
// That includes SVG, which can hold scripts.
std::string_view picture_type(std::string_view bytes);

}  // namespace seeit
