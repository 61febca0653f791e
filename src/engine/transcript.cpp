#include "engine/transcript.h"

#include <algorithm>

namespace seeit {
namespace {

bool is_blank(std::string_view text) {
  return trim(text).empty();
}

}  // namespace

std::string_view last_words_of(std::span<const TokenId> prompt, const Vocabulary& tokenizer) {
  const auto last = std::find_if(prompt.rbegin(), prompt.rend(),
                                 [&](TokenId id) { return !is_blank(tokenizer.bytes(id)); });
  return last == prompt.rend() ? std::string_view() : tokenizer.bytes(*last);
}

Transcript::Transcript(const Vocabulary& tokenizer, std::span<const TokenId> prompt, TokenIds end_tokens,
                       const CallStyle* calls)
    : tokenizer_(tokenizer), end_tokens_(std::move(end_tokens)), calls_(calls) {
  open_reasoning_with(last_words_of(prompt, tokenizer));
}

bool Transcript::open_reasoning_with(std::string_view bytes) {
  for (const ReasoningMarks& marks : kReasoningMarks) {
    if (marks.open != bytes) continue;
    marks_ = marks;
    reasoning_open_ = true;
    in_title_ = marks.has_title;
  }
  return reasoning_open_;
}

bool Transcript::is_end_token(TokenId id) const {
  return std::ranges::count(end_tokens_, id) > 0;
}

void Transcript::add(Token& token) {
  const std::string_view bytes = tokenizer_.bytes(token.id);
  size_before_last_ = text_.size();
  token.part = Token::Part::kMarker;
  if (!reasoning_open_ && is_blank(text_) && open_reasoning_with(bytes)) {
    text_.clear();
  } else if (bytes == marks_.close && reasoning_open_) {
    reasoning_open_ = in_title_ = false;
    just_reasoned_ = true;
  } else if (in_title_ && (bytes == "thought" || bytes == "\n")) {
    in_title_ = bytes != "\n";
  } else if (!bytes.empty() && !is_end_token(token.id) &&
             (!tokenizer_.is_special(token.id) || (calls_ != nullptr && calls_->has_mark(bytes)))) {
    in_title_ = false;
    set_apart_ = tokenizer_.is_reasoning(token.id);
    if (is_reasoning()) ++reasoning_tokens_;
    token.text = decoder_.push(bytes);
    token.unfinished = !decoder_.unfinished().empty();
    // The blank lines after the closing tag belong to the reasoning's layout, not to the answer.
    just_reasoned_ = just_reasoned_ && is_blank(bytes);
    token.part = is_reasoning() || just_reasoned_ ? Token::Part::kReasoning : Token::Part::kAnswer;
    if (!just_reasoned_) (is_reasoning() ? reasoning_ : text_) += token.text;
  }
}

std::optional<TokenId> Transcript::closing_due(std::optional<int> budget) const {
  return is_over(budget) ? tokenizer_.find(marks_.close) : std::nullopt;
}

bool Transcript::is_over(std::optional<int> reasoning_budget) const {
  return reasoning_budget && is_reasoning() && reasoning_tokens_ >= *reasoning_budget &&
         decoder_.unfinished().empty();
}

std::optional<std::string> Transcript::cut_at_stop_string(std::span<const std::string> stops) {
  std::optional<std::string> found;
  std::size_t earliest = std::string::npos;
  for (const std::string& stop : stops) {
    const std::size_t at = text_.find(stop, size_before_last_ - std::min(size_before_last_, stop.size() - 1));
    if (at < earliest) {
      earliest = at;
      found = stop;
    }
  }
  if (found) {
    text_.resize(earliest);
    decoder_ = {};
  }
  return found;
}

}  // namespace seeit
