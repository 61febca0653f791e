#include "roleplay/phrases.h"

#include <algorithm>
#include <array>
#include <map>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kLeastWords = 4;
constexpr std::size_t kMostWords = 24;

struct Word {
  int id;  // The same whatever its case. Below 0 at the end of a text, where it equals no other.
  std::size_t text;
  std::string_view written;
};

std::vector<Word> words_of(std::span<const std::string> texts) {
  static const Regex word(R"([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}'’]+)");
  std::map<std::string, int> ids;
  std::vector<Word> words;
  for (std::size_t text = 0; text < texts.size(); ++text) {
    for (const std::string_view written : word.matches(texts[text]))
      words.push_back(
          {ids.try_emplace(fold_case(written), static_cast<int>(ids.size())).first->second, text, written});
    words.push_back({-1 - static_cast<int>(text), text, {}});
  }
  return words;
}

}  // namespace

std::vector<Phrase> repeated_phrases(std::span<const std::string> texts, std::size_t most) {
  const std::vector<Word> words = words_of(texts);
  std::map<std::array<int, kLeastWords>, std::vector<std::size_t>> starts;
  for (std::size_t at = 0; at + kLeastWords <= words.size(); ++at)
    starts[{words[at].id, words[at + 1].id, words[at + 2].id, words[at + 3].id}].push_back(at);

  std::vector<std::pair<std::vector<std::size_t>, std::size_t>> runs;  // Where each starts, and its length.
  for (const auto& entry : starts) {
    const std::vector<std::size_t>& places = entry.second;
    const auto all_agree_at = [&](std::ptrdiff_t offset) {
      return std::ranges::all_of(places, [&](std::size_t place) {
        return words[place + offset].id == words[places[0] + offset].id;
      });
    };
    if (places.size() < 2 || (places[0] > 0 && all_agree_at(-1))) continue;
    std::size_t length = kLeastWords;
    while (length < kMostWords && all_agree_at(static_cast<std::ptrdiff_t>(length))) ++length;
    if (places.size() > 2 || length > kLeastWords) runs.emplace_back(places, length);
  }
  std::ranges::stable_sort(runs, std::greater{},
                           [](const auto& run) { return (run.first.size() - 1) * run.second; });

  std::vector<Phrase> phrases;
  std::vector<bool> told(words.size());
  for (const auto& [places, length] : runs) {
    if (phrases.size() == most) break;
    if (std::ranges::all_of(places, [&](std::size_t place) { return told[place + kLeastWords / 2]; }))
      continue;
    Phrase& phrase = phrases.emplace_back(
        Phrase{{words[places[0]].written.begin(), words[places[0] + length - 1].written.end()},
               static_cast<int>(places.size())});
    for (const std::size_t place : places) {
      std::fill_n(told.begin() + static_cast<std::ptrdiff_t>(place), length, true);
      if (phrase.texts.empty() || phrase.texts.back() != words[place].text)
        phrase.texts.push_back(words[place].text);
    }
  }
  return phrases;
}

}  // namespace seeit
