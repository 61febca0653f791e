#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/token_counter.h"

namespace seeit {

// The books of the recall probe: one fact among sentences of no consequence.
class ProbeBooks {
 public:
  // The fact's last word is what the model has to recall.
  ProbeBooks(const std::string& fact, const TokenCounter& counter);

  const std::string& word() const { return word_; }
  // The tokens that follow the prompt if the model recalls it.
  TokenIds recalled() const;
  // At most `length` tokens with those, unless the fact alone takes more. A depth of 0 puts the fact at the
  // start, 1 at the end, and none leaves it out. Each book begins as the shorter ones do.
  TokenIds prompt(int length, std::optional<double> depth) const;

 private:
  TokenIds prompt_with(const std::string& text) const;

  const TokenCounter& counter_;
  std::string fact_;
  std::string lead_in_;
  std::string word_;
};

}  // namespace seeit
