#pragma once

#include <string>
#include <string_view>

#include "support/json.h"

// Prompts and tokens are most of a database, so they are stored as JSON compressed with Zstandard.
namespace seeit {

// The site's own database uses another compression here.
std::string pack_text(std::string_view text);
std::string unpack_text(std::string_view bytes);

// For files, so it is Zstandard everywhere. Whatever `text` shares with `earlier` takes almost no room.
// Unpacking it needs the same earlier text.
std::string pack_after(std::string_view text, std::string_view earlier);
std::string unpack_after(std::string_view bytes, std::string_view earlier);

inline std::string pack(const Json& record) {
  return pack_text(dump(record));
}

inline Json unpack(std::string_view bytes) {
  return parse_json(unpack_text(bytes), "A stored answer");
}

}  // namespace seeit
