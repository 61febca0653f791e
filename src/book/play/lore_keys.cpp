#include "book/play/lore_keys.h"

#include <algorithm>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kTimeForAPattern{50};
constexpr std::chrono::milliseconds kTimeForAllPatterns{500};
constexpr std::size_t kShownKeyBytes = 60;
constexpr std::array<const char*, LoreEntry::kBackgrounds> kBackgroundNames = {
    "your persona",    "the description", "the personality",
    "the card's note", "the scenario",    "the creator's notes"};

// Scripts without spaces have no edges between words, so any place will do there.
bool joins_a_word(std::string_view character) {
  static const Regex letter(
      R"(^(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}])[\p{L}\p{M}\p{N}_])");
  return !letter.matches(character).empty();
}

bool is_edge(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  const std::size_t before = whole_characters(text, at - 1).size();
  return !joins_a_word(text.substr(before, at - before)) ||
         !joins_a_word(text.substr(at, character_length(text.substr(at))));
}

bool holds(std::string_view text, std::string_view word, bool whole) {
  for (std::size_t at = text.find(word); at != std::string_view::npos && !word.empty();
       at = text.find(word, at + 1)) {
    if (!whole || (is_edge(text, at) && is_edge(text, at + word.size()))) return true;
  }
  return false;
}

}  // namespace

Haystack::Haystack(std::string_view words, std::string name)
    : text(normalize(words, NormalForm::kNfc)), folded(fold_case(words)), where(std::move(name)) {}

KeyFinder::KeyFinder(const Play& play, Macros& macros, const Background& background)
    : play_(play), macros_(macros), time_left_(kTimeForAllPatterns) {
  for (std::size_t index = 0; index < background.size(); ++index)
    background_.emplace_back(background.at(index), kBackgroundNames.at(index));
}

void KeyFinder::start(std::span<const Said> messages) {
  messages_ = messages;
  read_.clear();
  lore_.clear();
  newest_lore_ = 0;
}

void KeyFinder::add_lore(std::vector<Haystack> let_in) {
  newest_lore_ = lore_.size();
  std::ranges::move(let_in, std::back_inserter(lore_));
}

void KeyFinder::reset_clock() {
  time_left_ = kTimeForAllPatterns;
}

std::optional<std::string> KeyFinder::why_it_fires(const LoreEntry& entry, bool afresh) {
  too_slow_.clear();
  // Without secondary keys, only the newest lore can change the outcome.
  afresh = afresh || !entry.secondary_keys.empty();
  std::optional<Hit> hit;
  for (auto key = entry.keys.begin(); key != entry.keys.end() && !hit; ++key) hit = find(*key, entry, afresh);
  if (!hit) return std::nullopt;
  const int found = count_found(entry.secondary_keys, entry);
  const bool all = found == std::ssize(entry.secondary_keys);
  if (!entry.secondary_keys.empty() &&
      !std::array{found > 0, !all, found == 0, all}.at(static_cast<std::size_t>(entry.logic)))
    return std::nullopt;
  return fmt::format("Fired by “{}” in {}", whole_characters(hit->word, kShownKeyBytes), hit->in->where);
}

int KeyFinder::score(const LoreEntry& entry) {
  const int second = count_found(entry.secondary_keys, entry);
  const bool counts = entry.logic == LoreEntry::Logic::kAny ||
                      (entry.logic == LoreEntry::Logic::kAll && second == std::ssize(entry.secondary_keys));
  return entry.keys.empty() ? 0 : count_found(entry.keys, entry) + (counts ? second : 0);
}

int KeyFinder::count_found(std::span<const LoreKey> keys, const LoreEntry& entry) {
  return static_cast<int>(
      std::ranges::count_if(keys, [&](const LoreKey& key) { return find(key, entry, true).has_value(); }));
}

std::optional<KeyFinder::Hit> KeyFinder::find(const LoreKey& key, const LoreEntry& entry, bool afresh) {
  if (!Macros::may_be_in(key.text)) return look(key, entry, afresh);
  return look(LoreKey::written_as(trim(macros_.preview(key.text))), entry, afresh);
}

std::optional<KeyFinder::Hit> KeyFinder::look(const LoreKey& key, const LoreEntry& entry, bool afresh) {
  if (key.pattern) return match(key, texts_for(entry, true));
  // SillyTavern lets a key of several words match anywhere.
  const bool whole = entry.whole_words.value_or(play_.whole_words) && key.text.find(' ') == std::string::npos;
  for (const Haystack* text : texts_for(entry, afresh)) {
    if (entry.case_sensitive ? holds(text->text, key.text, whole) : holds(text->folded, key.folded, whole))
      return Hit{key.text, text};
  }
  return std::nullopt;
}

std::vector<const Haystack*> KeyFinder::texts_for(const LoreEntry& entry, bool afresh) {
  std::vector<const Haystack*> texts;
  const int depth =
      std::min<int>(entry.scan_depth.value_or(play_.scan_depth), static_cast<int>(messages_.size()));
  for (int back = 0; afresh && back < depth; ++back) texts.push_back(&message(back));
  for (std::size_t index = 0; afresh && index < background_.size(); ++index) {
    if (entry.looks_in.at(index) && !background_[index].text.empty()) texts.push_back(&background_[index]);
  }
  for (std::size_t index = afresh ? 0 : newest_lore_; index < lore_.size() && entry.fired_by_others; ++index)
    texts.push_back(&lore_[index]);
  return texts;
}

// As in SillyTavern, a pattern sees all the texts as one, with \x01 before each. Keys use that to tell
// speakers apart.
std::optional<KeyFinder::Hit> KeyFinder::match(const LoreKey& key,
                                               const std::vector<const Haystack*>& texts) {
  if (texts.empty() || !key.pattern) return std::nullopt;
  const auto start = std::chrono::steady_clock::now();
  ScriptPattern::Search search{.gave_up = true};
  std::vector<std::size_t> ends;
  if (time_left_.count() > 0) {
    std::string all;
    for (const Haystack* text : texts)
      ends.push_back(all.append(all.empty() ? "\x01" : "\n\x01").append(text->text).size());
    search = key.pattern->search(
        all, std::min(std::chrono::ceil<std::chrono::milliseconds>(time_left_), kTimeForAPattern));
  }
  time_left_ -= std::chrono::steady_clock::now() - start;
  if (search.gave_up) too_slow_ = whole_characters(key.text, kShownKeyBytes);
  if (!search.match) return std::nullopt;
  std::erase(*search.match, '\x01');
  return Hit{*search.match, texts[std::lower_bound(ends.begin(), ends.end() - 1, search.end) - ends.begin()]};
}

const Haystack& KeyFinder::message(int back) {
  if (const auto known = read_.find(back); known != read_.end()) return known->second;
  const std::string where = back == 0   ? "the last message"
                            : back == 1 ? "the message before the last"
                                        : fmt::format("message {} from the end", back + 1);
  const Said& said = messages_[messages_.size() - 1 - back];
  // The speaker's name can fire an entry too.
  return read_.try_emplace(back, fmt::format("{}: {}", said.speaker, said.text), where).first->second;
}

}  // namespace seeit
