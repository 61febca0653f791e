#include "text/sentence_piece.h"

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <set>

#include "support/error.h"

namespace seeit {
namespace {

std::optional<std::uint8_t> byte_named(std::string_view text) {
  if (text.size() != std::string_view("<0x00>").size() || !text.starts_with("<0x") || !text.ends_with('>'))
    return std::nullopt;
  std::uint8_t byte = 0;
  const char* end = &text.back();
  return std::from_chars(end - 2, end, byte, 16).ptr == end ? std::optional(byte) : std::nullopt;
}

}  // namespace

std::string with_real_spaces(std::string_view text) {
  return boost::replace_all_copy(std::string(text), kSpaceMark, " ");
}

Bpe sentence_piece_bpe(std::vector<std::string> texts) {
  Bpe::ByteTokens fallback;
  for (TokenId id = 0; id < std::ssize(texts); ++id) {
    std::string& text = texts[id];
    const auto byte = byte_named(text);
    if (byte) fallback[*byte] = id;
    // No merge can reach a token that is written with a real space.
    text = byte || text.find(' ') != std::string::npos ? "" : with_real_spaces(text);
  }
  Bpe bpe(std::move(texts));
  for (std::size_t byte = 0; byte < fallback.size(); ++byte) {
    if (!fallback[byte] && !bpe.find(std::string(1, static_cast<char>(byte))))
      throw Error("The vocabulary has no token for the byte {:#04x}, so it cannot spell every text.", byte);
  }
  bpe.start_from_characters(fallback);
  return bpe;
}

WordSplitter cut_where_no_token_spans(const Bpe& bpe) {
  std::set<char32_t> before_a_space;
  for (std::string_view rest : bpe.pieces()) {
    if (rest.find(' ', 1) == std::string_view::npos) continue;
    char32_t character = 0;
    while (const std::size_t length = character_length(rest, &character)) {
      rest.remove_prefix(length);
      if (character != ' ' && rest.starts_with(' ')) before_a_space.insert(character);
    }
  }
  constexpr std::size_t kMostListed = 200;
  if (before_a_space.size() > kMostListed) return {};
  std::string listed;
  for (const char32_t character : before_a_space)
    listed += fmt::format("\\x{{{:x}}}", std::uint32_t{character});
  const std::string going_on = listed.empty() ? "" : fmt::format("(?:(?<=[{}]) ++[^ ]*+)*+", listed);
  return {.pattern = Regex("(?: ++[^ ]*+|[^ ]++)" + going_on)};
}

}  // namespace seeit
