#include "engine/ban_watch.h"

#include <algorithm>

#include "text/unicode.h"

namespace seeit {
namespace {

// JavaScript cannot say whether a text may yet grow into a match, so this much is held back under any
// pattern. A longer match is still caught, and the answer then goes back as far as it can.
constexpr std::size_t kBytesHeldForPatterns = 64;
constexpr std::size_t kSettledBytesSearched = 1024;
constexpr std::chrono::milliseconds kTimeForAPattern{500};

// A character at a time, so that the result does not depend on where tokens end.
std::string fold_each(std::string_view text) {
  std::string folded;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = std::max<std::size_t>(character_length(text), 1);
    if (length > 1) {
      folded += fold_case(text.substr(0, length));
    } else {
      folded += text[0] >= 'A' && text[0] <= 'Z' ? static_cast<char>(text[0] - 'A' + 'a') : text[0];
    }
  }
  return folded;
}

// Where the longest end of the text begins that the phrase starts with.
std::size_t start_of_overlap(std::string_view text, std::string_view phrase) {
  std::size_t at = text.size() - std::min(text.size(), phrase.size() - 1);
  while (at < text.size() && (text[at] != phrase[0] || !phrase.starts_with(text.substr(at)))) ++at;
  return at;
}

}  // namespace

void require_sound_bans(const Dials& dials) {
  for (const std::string& pattern : dials.banned_patterns) {
    try {
      ScriptPattern::from(pattern).require_sound();
    } catch (const Error& fault) {
      throw Error("The banned pattern {} is no regular expression ({}).", excerpt(pattern), fault.what());
    }
  }
}

BanWatch::BanWatch(const Dials& dials) {
  for (const std::string& phrase : dials.banned_phrases) {
    require_utf8(phrase, "A banned phrase");
    phrases_.push_back({fold_each(phrase), phrase});
    if (count_characters(phrase) == phrase.size()) continue;
    // An accent may be a character of its own, in the phrase or in the answer.
    for (const NormalForm form : {NormalForm::kNfc, NormalForm::kNfd}) {
      if (const std::string other = normalize(phrase, form); other != phrase)
        phrases_.push_back({fold_each(other), phrase});
    }
  }
  for (const std::string& pattern : dials.banned_patterns)
    patterns_.emplace_back(ScriptPattern::from(pattern), pattern);
}

void BanWatch::add(const Token& token) {
  text_ += token.text;
  folded_ += fold_each(token.text);
  ends_.push_back({text_.size(), folded_.size(), token.unfinished});
}

void BanWatch::keep_first(std::size_t tokens) {
  text_.resize(start_of(tokens).plain);
  folded_.resize(start_of(tokens).folded);
  ends_.resize(tokens);
}

// A character belongs to the token that has its first byte.
std::size_t BanWatch::token_at(std::size_t offset, std::size_t End::* in) const {
  std::size_t token = std::ranges::upper_bound(ends_, offset, {}, in) - ends_.begin();
  if (start_of(token).*in < offset) return token;
  while (token > 0 && ends_[token - 1].unfinished) {
    if (--token; start_of(token).*in < offset) break;
  }
  return token;
}

BanWatch::Finding BanWatch::look(std::size_t settled, bool is_the_end) const {
  Finding found{.token = ends_.size()};
  std::size_t open = token_at(folded_.size(), &End::folded);
  const auto note = [&](const std::string& ban, std::size_t token) {
    if (!found.ban || token < found.token) found = {ban, token};
  };

  const std::size_t seen = start_of(ends_.size() - 1).folded;
  for (const auto& [folded, as_given] : phrases_) {
    const std::size_t at = folded_.find(folded, seen - std::min(seen, folded.size() - 1));
    if (at != std::string::npos) note(as_given, token_at(at, &End::folded));
    if (const std::size_t overlap = start_of_overlap(folded_, folded); overlap < folded_.size())
      open = std::min(open, token_at(overlap, &End::folded));
  }

  const std::size_t shown = start_of(settled).plain;
  for (const auto& [pattern, as_given] : patterns_) {
    open =
        std::min(open, token_at(text_.size() - std::min(text_.size(), kBytesHeldForPatterns), &End::plain));
    const std::size_t from = whole_characters(text_, shown - std::min(shown, kSettledBytesSearched)).size();
    const auto [match, end, gave_up] = pattern.search_between(text_, from, excused_, kTimeForAPattern);
    if (gave_up)
      throw Error("The banned pattern {} takes too long to search for. Make it simpler.", excerpt(as_given));
    if (!match) continue;
    const std::size_t token = token_at(end - std::min(end, match->size()), &End::plain);
    // A match at the very end may not last: "cat" is no whole word once "egory" follows.
    if (end < text_.size() || is_the_end) note(as_given, token);
    open = std::min(open, token);
  }
  found.token = std::max(settled, found.ban ? found.token : is_the_end ? ends_.size() : open);
  return found;
}

}  // namespace seeit
