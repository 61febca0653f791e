#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/tokenizer.h"

namespace seeit {

struct FoundToken {
  TokenId id = 0;
  TokenIds spelling;  // If the word takes several tokens, this lists them all.
};

// The tokens that start `word`, with and without a space or a capital, and then longer tokens that begin
// with it: the best by `scores` if there are any, else the commonest. "#42" finds that id.
std::vector<FoundToken> search_tokens(const Vocabulary& tokenizer, int vocabulary, const std::string& word,
                                      std::span<const float> scores = {});

}  // namespace seeit
