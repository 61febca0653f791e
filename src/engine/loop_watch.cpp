#include "engine/loop_watch.h"

#include <algorithm>
#include <cctype>

namespace seeit {
namespace {

// "Na na na na na" is a song, not a loop.
constexpr int kShortestLoop = 200;
// Rules, rows of zeros and equal rows of a table can rightly go on for much longer.
constexpr int kShortestLayoutLoop = 2000;
// Nobody repeats a whole paragraph on purpose, so one this long needs two rounds fewer.
constexpr int kParagraph = 120;

bool is_layout(std::string_view round) {
  const auto is_letter = [](unsigned char byte) {
    return std::isalpha(byte) != 0 || (byte >= 0xC3 && byte != 0xE2);  // E2 starts dashes and box drawing.
  };
  return round.find('|') != std::string_view::npos || std::ranges::none_of(round, is_letter);
}

}  // namespace

std::optional<Loop> LoopWatch::add(std::string_view text) {
  for (const char byte : text) {
    if (line_start_ && std::isdigit(static_cast<unsigned char>(byte)) != 0) {
      digits_ += byte;
      continue;
    }
    const bool numbers_an_item = digits_.size() <= 3 && (byte == '.' || byte == ')');
    if (!numbers_an_item) std::ranges::for_each(digits_, [&](char digit) { push(digit); });
    line_start_ = byte == '\n' || (line_start_ && byte == ' ' && digits_.empty());
    digits_.clear();
    push(byte);
  }
  ++tokens_;
  return loop();
}

void LoopWatch::push(char byte) {
  const int size = static_cast<int>(text_.size());
  for (int round = 1; round <= std::min(size, kLongestRound); ++round)
    matched_.at(round) = text_[size - round] == byte ? matched_.at(round) + 1 : 0;
  text_ += byte;
  token_at_.push_back(tokens_);
}

std::optional<Loop> LoopWatch::loop() const {
  // Only the shortest repeating stretch counts, since ten equal lines are also five equal pairs of lines.
  for (int round = 1; round <= kLongestRound; ++round) {
    const int length = matched_.at(round) + round;
    if (length < std::max(kShortestLoop, 2 * round)) continue;
    const int repeats = length / round;
    const std::size_t begin = text_.size() - length;
    if (repeats < (round < kParagraph ? repeats_ : repeats_ - 2)) break;
    if (length < kShortestLayoutLoop && is_layout(std::string_view(text_).substr(begin, round))) break;
    // The stretch may start in the last bytes of a token that belongs to the text before it.
    const auto token_from = [&](std::size_t at) { return at == 0 ? 0 : token_at_[at - 1] + 1; };
    return Loop{.begin = token_from(begin), .again = token_from(begin + round), .repeats = repeats};
  }
  return std::nullopt;
}

}  // namespace seeit
