#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/token_id.h"

// All that we use of XGrammar. `rules` is always the JSON of one of its "structural tags".
namespace seeit {

// Follows a text through a grammar. A copy goes its own way from there.
class GrammarMatcher {
 public:
  struct State;

  explicit GrammarMatcher(std::unique_ptr<State> state);
  GrammarMatcher(const GrammarMatcher& other);
  ~GrammarMatcher();

  // Both give false, and change nothing, if the grammar does not allow it next.
  bool accept(TokenId id);
  bool accept_text(const std::string& bytes);
  // Sets the bit of each token that may come next, and clears the others.
  void fill(std::span<std::uint32_t> mask);
  // Whether the text could end here.
  bool is_complete() const;

 private:
  std::unique_ptr<State> state_;
};

// Holds what is worked out once for a vocabulary.
class GrammarCompiler {
 public:
  // A token with no bytes is never allowed. One of `ends` is allowed where the text is complete.
  GrammarCompiler(const std::vector<std::string>& tokens, const TokenIds& ends);
  ~GrammarCompiler();

  GrammarMatcher compile(const std::string& rules) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

// Throws the library's reason if the rules are malformed, or if it would ignore a part of them.
void require_sound_rules(const std::string& rules);

}  // namespace seeit
