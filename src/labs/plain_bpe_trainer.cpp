#include "labs/plain_bpe_trainer.h"

#include <algorithm>
#include <map>

namespace seeit {

// lab 2 begin: Learning a vocabulary
std::vector<CountedPair> plain_bpe_train(std::vector<Spelling> words, int rounds) {
  std::vector<CountedPair> merges;
  for (int round = 0; round < rounds; ++round) {
    // Count every pair of neighbours in every word.
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const Spelling& word : words) {
      for (int at = 0; at + 1 < std::ssize(word); ++at) pairs.emplace_back(word[at], word[at + 1]);
    }
    if (pairs.empty()) break;  // Every word has become one symbol.
    std::map<std::pair<std::string, std::string>, int> counts;
    for (const auto& pair : pairs) ++counts[pair];

    // The commonest pair wins. Among equals, it is the one that comes first in the text.
    const auto [left, right] =
        *std::ranges::max_element(pairs, {}, [&](const auto& pair) { return counts[pair]; });
    merges.push_back({left, right, counts[{left, right}]});

    // It becomes one new symbol, wherever it stands.
    for (Spelling& word : words) {
      for (int at = 0; at + 1 < std::ssize(word); ++at) {
        if (word[at] != left || word[at + 1] != right) continue;
        word[at] += right;
        word.erase(word.begin() + at + 1);
      }
    }
  }
  return merges;
}
// lab 2 end

}  // namespace seeit
