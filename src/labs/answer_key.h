#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace seeit {

enum class Verdict : std::uint8_t { kRight, kWrong, kJunk, kUnjudged };

// The words that count as a right answer, and those that are an answer but a wrong one. All else is junk.
struct AnswerKey {
  std::vector<std::string> right;
  std::vector<std::string> wrong;

  // The first of the key's words in the text's first sentence decides, unless an English word before it
  // denies it, as in "not located in Paris" or "north of Paris".
  Verdict judge(std::string_view text) const;
};

}  // namespace seeit
