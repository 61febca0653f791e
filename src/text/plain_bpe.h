#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace seeit {

// For each pair that may join, when it was learned. A lower rank is earlier.
using MergeRanks = std::map<std::pair<std::string, std::string>, int>;

// Does what Bpe::encode() does, slowly, in a form that lab 1 can show. A test holds the two equal.
std::vector<std::string> plain_bpe_encode(std::string_view word, const MergeRanks& ranks);

}  // namespace seeit
