#include "text/plain_bpe.h"

#include <algorithm>

#include "fixtures/property.h"
#include "text/bpe.h"

namespace seeit {
namespace {

TEST(PlainBpe, JoinsTheEarliestMergeFirst) {
  const MergeRanks ranks = {{{"b", "c"}, 0}, {{"a", "b"}, 1}, {{"bc", "d"}, 2}};
  EXPECT_EQ(plain_bpe_encode("abcdab", ranks), (std::vector<std::string>{"a", "bcd", "ab"}));
}

// With three letters and ranks that may be equal, merges often overlap and tie.
TEST(PlainBpe, EqualsTheTunedEncoder) {
  expect_property([] {
    std::vector<std::string> pieces = {"a", "b", "c"};
    MergeRanks ranks;
    for (int merges = *rc::gen::inRange(0, 40); merges > 0; --merges) {
      const std::string left = *rc::gen::elementOf(pieces);
      const std::string right = *rc::gen::elementOf(pieces);
      if (left.size() + right.size() > 5) continue;
      ranks[{left, right}] = *rc::gen::inRange(0, 20);
      if (std::ranges::count(pieces, left + right) == 0) pieces.push_back(left + right);
    }
    Bpe tuned(pieces);
    for (const auto& [pair, rank] : ranks) RC_ASSERT(tuned.add_merge(pair.first, pair.second, rank));

    const auto word = *rc::gen::container<std::string>(rc::gen::element('a', 'b', 'c'));
    TokenIds ids;
    tuned.encode(word, ids);
    std::vector<std::string> tokens;
    for (const TokenId id : ids) tokens.push_back(pieces[id]);
    RC_ASSERT(tokens == plain_bpe_encode(word, ranks));
  });
}

}  // namespace
}  // namespace seeit
