#include "text/vocabulary.h"

#include <fmt/format.h>

#include "text/unicode.h"

namespace seeit {

TokenIds Vocabulary::encode_plain(std::string_view text) const {
  const ByteRange all{0, text.size()};
  return encode(text, {&all, 1});
}

std::string Vocabulary::label(TokenId id) const {
  const std::string_view piece = bytes(id);
  return piece.empty() ? fmt::format("‹padding {}›", id) : show_bytes(piece);
}

}  // namespace seeit
