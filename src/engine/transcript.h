#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "engine/reasoning_marks.h"
#include "text/call_style.h"
#include "text/tokenizer.h"

namespace seeit {

// The bytes of a prompt's last token that is not blank.
std::string_view last_words_of(std::span<const TokenId> prompt, const Vocabulary& tokenizer);

// Builds an answer's text from its tokens: whole characters, reasoning set apart, and stop strings found.
class Transcript {
 public:
  // A prompt can open the reasoning block itself. The marks of `calls` count as text, even if they are
  // special.
  Transcript(const Vocabulary& tokenizer, std::span<const TokenId> prompt, TokenIds end_tokens,
             const CallStyle* calls = nullptr);

  // Fills in the token's text and part.
  void add(Token& token);
  bool is_end_token(TokenId id) const;

  // If the last token completed a stop string, cuts the text there and returns the string.
  std::optional<std::string> cut_at_stop_string(std::span<const std::string> stops);

  std::string text() const { return reasoning_open_ ? text_ : text_ + std::string(decoder_.unfinished()); }
  bool is_reasoning() const { return reasoning_open_ || set_apart_; }
  bool is_over(std::optional<int> reasoning_budget) const;
  // Gives the token that closes the reasoning, once the reasoning has used up its budget.
  std::optional<TokenId> closing_due(std::optional<int> budget) const;
  const std::string& reasoning() const { return reasoning_; }

 private:
  bool open_reasoning_with(std::string_view bytes);

  const Vocabulary& tokenizer_;
  TokenIds end_tokens_;
  const CallStyle* calls_;
  TextDecoder decoder_;
  std::string text_;
  std::string reasoning_;
  std::size_t size_before_last_ = 0;
  int reasoning_tokens_ = 0;
  ReasoningMarks marks_ = kReasoningMarks[0];
  bool reasoning_open_ = false;
  bool in_title_ = false;
  bool set_apart_ = false;  // The engine said that the last token was reasoning.
  bool just_reasoned_ = false;
};

}  // namespace seeit
