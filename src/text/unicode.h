#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace seeit {

// The length of the valid character that `bytes` starts with, or 0.
std::size_t character_length(std::string_view bytes, char32_t* character = nullptr);

void append_character(std::string& text, char32_t character);

// Of valid UTF-8.
std::size_t count_characters(std::string_view text);

// Throws an Error that names `what` and the first bad byte.
void require_utf8(std::string_view text, std::string_view what);

enum class NormalForm : std::uint8_t { kNfc, kNfd, kNfkc, kNfkd };
std::string normalize(std::string_view text, NormalForm form);

// For comparing texts whatever their case, and however their accents are encoded.
std::string fold_case(std::string_view text);

// Without the ASCII spaces and line breaks at its ends.
std::string_view trim(std::string_view text);

// The longest start of a text that has at most `bytes`, and cuts no character.
std::string_view whole_characters(std::string_view text, std::size_t bytes);

// Writes each byte that is not part of a whole character as ‹E0›.
std::string show_bytes(std::string_view bytes);
// And back.
std::string bytes_shown(std::string_view shown);

// Turns the bytes of successive tokens into text, holding back a character until its last byte comes.
class TextDecoder {
 public:
  // The characters that these bytes complete. Bytes that can never be one become U+FFFD.
  std::string push(std::string_view bytes);
  // What is left at the end of the text.
  std::string_view unfinished() const { return pending_.empty() ? "" : "\uFFFD"; }

 private:
  std::string pending_;
};

}  // namespace seeit
