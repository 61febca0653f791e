#include "text/plain_bpe.h"

#include <limits>

namespace seeit {

// lab 1 begin: Cutting one word into tokens
std::vector<std::string> plain_bpe_encode(std::string_view word, const MergeRanks& ranks) {
  // A word starts as single bytes, so any text at all can be written.
  std::vector<std::string> tokens;
  for (const char byte : word) tokens.emplace_back(1, byte);

  while (true) {
    // Find the two neighbours whose merge was learned earliest.
    int best = -1;
    int best_rank = std::numeric_limits<int>::max();
    for (int at = 0; at + 1 < std::ssize(tokens); ++at) {
      const auto merge = ranks.find({tokens[at], tokens[at + 1]});
      if (merge != ranks.end() && merge->second < best_rank) {
        best = at;
        best_rank = merge->second;
      }
    }
    if (best < 0) return tokens;  // No merge applies, so these are the word's tokens.

    // Join the two, and look again.
    tokens[best] += tokens[best + 1];
    tokens.erase(tokens.begin() + best + 1);
  }
}
// lab 1 end

}  // namespace seeit
