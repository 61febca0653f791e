#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/token_id.h"

namespace seeit {

// Byte pair encoding: a word starts as single bytes, and the neighbours with the earliest merge join
// until no merge applies.
class Bpe {
 public:
  // `pieces[id]` holds a token's bytes, or nothing for an id that merging never produces.
  explicit Bpe(std::vector<std::string> pieces);
  Bpe(Bpe&&) = default;
  Bpe(const Bpe&) = delete;

  // False if either half or their join is not in the vocabulary.
  bool add_merge(std::string_view left, std::string_view right, std::int32_t rank);
  // A word that is itself a token then skips merging.
  void prefer_whole_words() { whole_words_ = true; }

  // SentencePiece starts from whole characters, and spells one that it lacks with a token for each byte.
  using ByteTokens = std::array<std::optional<TokenId>, 256>;
  void start_from_characters(const ByteTokens& fallback);
  // In place of a list of merges, any two neighbours that make a token then join, the highest score first.
  void merge_by_scores(std::span<const float> scores);

  const std::vector<std::string>& pieces() const { return pieces_; }
  std::optional<TokenId> find(std::string_view bytes) const;
  void encode(std::string_view word, TokenIds& out) const { merge(word, whole_words_, out, nullptr); }

  // A word's tokens on the way: first its bytes, and then after each merge.
  struct Step {
    std::optional<std::int32_t> rank;  // Unset for the bytes, and for a word that is looked up whole.
    TokenIds tokens;
  };
  std::vector<Step> steps(std::string_view word) const;

 private:
  struct Merge {
    std::int32_t rank;
    TokenId joined;
  };

  class Word;

  void merge(std::string_view word, bool look_up, TokenIds& out, std::vector<Step>* steps) const;

  std::vector<std::string> pieces_;
  boost::unordered_flat_map<std::string_view, TokenId> ids_;  // The keys point into `pieces_`.
  boost::unordered_flat_map<std::uint64_t, Merge> merges_;
  std::vector<std::int32_t> ranks_by_id_;  // Empty unless scores take the place of merges.
  ByteTokens byte_ids_;
  bool from_characters_ = false;
  bool whole_words_ = false;
};

}  // namespace seeit
