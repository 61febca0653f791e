#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conversation/answer.h"

namespace seeit {

// Notices when a text says the very same thing again and again, with nothing in between. A list's items and
// a table's rows differ, and a refrain has verses between, so none of those is a loop.
class LoopWatch {
 public:
  explicit LoopWatch(int repeats) : repeats_(repeats) {}

  // Takes each token's text in turn. Gives the loop that the text now ends in, if any.
  std::optional<Loop> add(std::string_view text);

 private:
  static constexpr int kLongestRound = 1024;  // It is counted in bytes.

  void push(char byte);
  std::optional<Loop> loop() const;

  int repeats_;
  int tokens_ = 0;
  std::string text_;           // The numbers of a numbered list are left out of it.
  std::vector<int> token_at_;  // It says which token wrote each byte of the text.
  std::string digits_;         // Digits that start a line wait here, in case they number an item.
  bool line_start_ = true;
  std::array<int, kLongestRound + 1> matched_{};  // Entry n counts the last bytes that repeat n bytes back.
};

}  // namespace seeit
