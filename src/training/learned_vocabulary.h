#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"
#include "support/token_id.h"

namespace seeit::training {

// The tiny model's tokens: every byte, three marks for a chat, and the commonest merges of its own text.
class LearnedVocabulary {
 public:
  static constexpr int kMaxSize = 768;
  static constexpr TokenId kQuestion = 256;
  static constexpr TokenId kAnswer = 257;
  static constexpr TokenId kEnd = 258;

  explicit LearnedVocabulary(std::string_view text);

  int size() const { return static_cast<int>(bytes_.size()); }
  TokenIds encode(std::string_view text) const;
  std::string label(TokenId id) const;
  std::string decode(const TokenIds& ids) const;
  // Gives the contents of a tokenizer.json.
  Json file() const;

 private:
  using Pair = std::pair<TokenId, TokenId>;

  std::vector<std::string> bytes_;
  std::vector<Pair> merges_;
  std::map<Pair, std::pair<std::size_t, TokenId>> rank_and_result_;
};

}  // namespace seeit::training
