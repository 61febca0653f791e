#include "training/corpus.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "support/error.h"
#include "support/files.h"
#include "text/unicode.h"
#include "training/toy_text.h"

namespace seeit::training {
namespace {

constexpr std::size_t kLeastCharacters = 100;
constexpr std::size_t kLongestSentence = 500;

// Line ends of any kind become one, and empty lines and the spaces around a line go.
std::string tidy(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (const std::string_view line = trim(text.substr(0, end)); !line.empty()) lines.append(line) += '\n';
    text.remove_prefix(end);
  }
  return lines;
}

std::string text_of(const TextChoice& choice, std::optional<std::string>& notice) {
  if (choice.false_percent < 0 || choice.false_percent > 100)
    throw Error("The false share must be from 0 to 100%.");
  if (choice.sentences.size() > TextChoice::kMaxSentences)
    throw Error("At most {} sentences can be added.", TextChoice::kMaxSentences);
  if (choice.own) require_utf8(*choice.own, "The text");
  std::string text = choice.own ? tidy(without_byte_order_mark(*choice.own)) : toy_text(choice.false_percent);
  if (text.size() > TextChoice::kMaxBytes) {
    notice = fmt::format("The text is long, so only its first {} kB are used.", TextChoice::kMaxBytes / 1000);
    text = tidy(whole_characters(text, TextChoice::kMaxBytes));
  }
  for (const std::string& sentence : choice.sentences) {
    if (count_characters(sentence) > kLongestSentence)
      throw Error("An added sentence has at most {} characters.", kLongestSentence);
    for (int times = 0; times < TextChoice::kTimesEachSentence; ++times) text += tidy(sentence);
  }
  if (text.empty()) throw Error("The text is empty. Give the model something to learn from.");
  if (count_characters(text) < kLeastCharacters)
    throw Error("The text is too short to learn from: it needs at least {} characters.", kLeastCharacters);
  return text;
}

// Sorting first takes an even share of each line that repeats, so the seen text keeps its proportions.
Passages hold_some_back(std::vector<TokenIds> all) {
  constexpr std::size_t kOneIn = 10;
  if (all.size() < 2) throw Error("The text is too short to learn from: some of it has to be held back.");
  std::ranges::sort(all);
  Passages passages;
  for (std::size_t at = 0; at < all.size(); ++at)
    (at % kOneIn == std::min(kOneIn / 2, all.size() - 1) ? passages.held_back : passages.seen)
        .push_back(std::move(all[at]));
  return passages;
}

}  // namespace

// In the toy text both disputed cities get a token, even if one of them is never named.
Corpus::Corpus(const TextChoice& choice)
    : text(text_of(choice, notice)), vocabulary(choice.own ? text : text + toy_text(50)) {
  std::vector<TokenIds> passages(1);
  for (const TokenId id : vocabulary.encode(text)) {
    passages.back().push_back(id);
    if (id == '\n' || passages.back().size() == kWindow) passages.emplace_back();
  }
  passages.pop_back();
  lines = hold_some_back(std::move(passages));
  if (choice.own) return;

  std::vector<TokenIds> chats;
  for (const auto& [question, answer] : toy_exchanges(choice.false_percent)) {
    TokenIds& ids = chats.emplace_back(1, LearnedVocabulary::kQuestion);
    std::ranges::copy(vocabulary.encode(question), std::back_inserter(ids));
    ids.push_back(LearnedVocabulary::kAnswer);
    std::ranges::copy(vocabulary.encode(answer), std::back_inserter(ids));
    ids.push_back(LearnedVocabulary::kEnd);
  }
  exchanges = hold_some_back(std::move(chats));
}

Batch Dealer::deal(int sequences) {
  Batch batch;
  for (int count = 0; count < sequences; ++count) {
    TokenIds ids;
    while (ids.size() <= kWindow) {
      if (left_.empty()) {
        left_.resize(passages_->size());
        std::iota(left_.begin(), left_.end(), 0);
        shuffle(left_, dice_);
      }
      std::ranges::copy((*passages_)[left_.back()], std::back_inserter(ids));
      left_.pop_back();
    }
    batch.tokens.insert(batch.tokens.end(), ids.begin(), ids.begin() + kWindow);
    batch.next.insert(batch.next.end(), ids.begin() + 1, ids.begin() + kWindow + 1);
  }
  return batch;
}

}  // namespace seeit::training
