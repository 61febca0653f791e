#include "text/unicode.h"

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <charconv>

#include "support/error.h"

namespace seeit {
namespace {

using Utf8 = boost::nowide::utf::utf_traits<char>;

// Whether more bytes could make `start` a character. One of the two extreme continuations fits if any does.
bool can_be_completed(std::string_view start) {
  return character_length(std::string(start) + "\x80\x80\x80") > start.size() ||
         character_length(std::string(start) + "\xBF\xBF\xBF") > start.size();
}

}  // namespace

std::size_t character_length(std::string_view bytes, char32_t* character) {
  auto end = bytes.begin();
  const char32_t code = Utf8::decode(end, bytes.end());
  if (character != nullptr) *character = code;
  return boost::nowide::utf::is_valid_codepoint(code) ? end - bytes.begin() : 0;
}

void append_character(std::string& text, char32_t character) {
  Utf8::encode(character, std::back_inserter(text));
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

void require_utf8(std::string_view text, std::string_view what) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length =
        static_cast<unsigned char>(text[at]) < 0x80 ? 1 : character_length(text.substr(at));
    if (length == 0) throw Error("{} is not UTF-8 at byte {}. Save it as UTF-8 and try again.", what, at + 1);
    at += length;
  }
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpaces)));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string_view whole_characters(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && character_length(text.substr(bytes)) == 0) --bytes;
  return text.substr(0, bytes);
}

std::string show_bytes(std::string_view bytes) {
  std::string shown;
  while (!bytes.empty()) {
    const std::size_t length = character_length(bytes);
    if (length > 0) {
      shown += bytes.substr(0, length);
    } else {
      shown += fmt::format("‹{:02X}›", static_cast<unsigned char>(bytes[0]));
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string bytes_shown(std::string_view shown) {
  std::string bytes;
  while (!shown.empty()) {
    constexpr std::size_t kLength = std::string_view("‹E0›").size();
    unsigned byte = 0;
    const bool is_byte =
        shown.size() >= kLength && shown.starts_with("‹") && shown.substr(5).starts_with("›") &&
        std::from_chars(shown.data() + 3, shown.data() + 5, byte, 16).ptr == shown.data() + 5;
    bytes += is_byte ? static_cast<char>(byte) : shown[0];
    shown.remove_prefix(is_byte ? kLength : 1);
  }
  return bytes;
}

std::string TextDecoder::push(std::string_view bytes) {
  pending_ += bytes;
  std::string text;
  std::string_view rest = pending_;
  while (!rest.empty()) {
    if (const std::size_t length = character_length(rest)) {
      text += rest.substr(0, length);
      rest.remove_prefix(length);
      continue;
    }
    std::size_t started = 0;
    while (started < rest.size() && can_be_completed(rest.substr(0, started + 1))) ++started;
    if (started == rest.size()) break;
    text += "\uFFFD";
    rest.remove_prefix(std::max<std::size_t>(started, 1));
  }
  pending_ = std::string(rest);
  return text;
}

}  // namespace seeit
