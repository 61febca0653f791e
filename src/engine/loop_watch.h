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
  static constexpr int kLongestRound = 1024;  // In bytes.

  void push(char byte);
  std::optional<Loop> loop() const;

  int repeats_;
  int tokens_ = 0;
  std::string text_;           // With the numbers of a numbered list left out.
  std::vector<int> token_at_;  // For each of its bytes.
  std::string digits_;         // At the start of a line, until we know whether they number an item.
  bool line_start_ = true;
  std::array<int, kLongestRound + 1> matched_{};  // [n]: how many of the last bytes equal the one n before.
};

}  // namespace seeit
