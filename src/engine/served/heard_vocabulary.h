#pragma once

#include <set>
#include <unordered_map>

#include "support/mutex.h"
#include "text/tokenizer.h"

namespace seeit {

// A served engine's vocabulary, as far as we have heard of it. A token that comes as text alone gets an id of
// our own, made from that text, so that the rest of the program can go on working with ids.
class HeardVocabulary : public Vocabulary {
 public:
  static constexpr TokenId kFirstOwnId = 1 << 30;
  static constexpr std::string_view kPartOfACharacter = "‹part of a character›";

  // `nth` tells apart guesses that have the same text.
  TokenId own_id(std::string_view bytes, bool reasoning = false, int nth = 0) const;
  void hear(TokenId id, std::string_view bytes, bool special = false) const;
  // For a token from a stored answer, which this run may not have heard of.
  void hear_label(TokenId id, std::string_view label) const;
  bool has_heard(TokenId id) const;

  int count_roughly(std::string_view text) const override;
  std::string_view bytes(TokenId id) const override;
  std::string label(TokenId id) const override;
  bool is_special(TokenId id) const override;
  bool is_reasoning(TokenId id) const override;

 protected:
  // o200k_base, which spends about as many tokens on a text as today's models do.
  static const Tokenizer& stand_in();

 private:
  mutable Mutex mutex_;
  mutable std::unordered_map<TokenId, std::string> bytes_
      GUARDED_BY(mutex_);  // Never changed, since callers hold views.
  mutable std::set<TokenId> special_ GUARDED_BY(mutex_);
};

}  // namespace seeit
