#include "book/play/lore.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "text/unicode.h"

namespace seeit {
namespace {

constexpr int kMaxRounds = 32;
constexpr std::chrono::milliseconds kTimeForAPattern{50};
constexpr std::chrono::milliseconds kTimeForAllPatterns{500};
constexpr std::size_t kShownKeyBytes = 60;

// Lore keys are looked for in this text.
struct Haystack {
  Haystack(std::string_view words, std::string name)
      : text(normalize(words, NormalForm::kNfc)), folded(fold_case(words)), where(std::move(name)) {}

  std::string text;
  std::string folded;
  std::string where;
};

struct Hit {
  std::string word;
  const Haystack* in = nullptr;
};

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

std::vector<std::string_view> wording(const LoreEntry& entry) {
  std::vector<std::string_view> texts = {entry.content};
  for (const LoreKey& key : entry.keys) texts.emplace_back(key.text);
  return texts;
}

// Scans a chat for the lore that it fires. Read run() first.
class Scan {
 public:
  Scan(std::span<const Said> messages, const Play& play, const Macros& macros, const TokenCounter& counter)
      : messages_(messages), play_(play), macros_(macros), counter_(counter) {}

  // The entries that one round lets in can fire more in the next. An entry fires once, so a cycle ends.
  std::vector<FiredLore> run(std::vector<const LoreEntry*> waiting, int budget) && {
    std::ranges::stable_sort(waiting, std::greater{},
                             [](const LoreEntry* entry) { return std::pair(entry->constant, entry->order); });
    bool full = false;
    for (int round = 0; round < kMaxRounds && !full && (round == 0 || !lore_.empty()); ++round) {
      std::vector<Haystack> let_in;
      std::erase_if(waiting, [&](const LoreEntry* entry) {
        std::optional<FiredLore> lore = try_entry(*entry, round);
        if (!lore) return false;
        if (!lore->left_out) {
          full = full || (budget -= counter_.count_roughly(lore->text)) < 0;
          if (full && !entry->ignores_budget)
            *lore = {entry, std::move(lore->text), lore->why + ", but left out for budget", true};
          if (!full && entry->fires_others)
            let_in.emplace_back(lore->text, fmt::format("the entry “{}”", entry->name));
        }
        fired_.push_back(std::move(*lore));
        return true;
      });
      if (let_in.empty()) break;
      newest_lore_ = lore_.size();
      std::ranges::move(let_in, std::back_inserter(lore_));
    }
    std::ranges::stable_sort(fired_, {}, [](const FiredLore& lore) { return lore.entry->order; });
    return std::move(fired_);
  }

 private:
  std::optional<FiredLore> try_entry(const LoreEntry& entry, int round) {
    if ((round > 0 && !entry.fired_by_others) || std::ssize(messages_) < entry.delay) return std::nullopt;
    too_slow_.clear();
    const std::optional<std::string> why = entry.constant ? "Always in" : why_it_fires(entry, round);
    if (!why && too_slow_.empty()) return std::nullopt;
    FiredLore lore{&entry, macros_.expand(entry.content), why.value_or("")};
    if (!why)
      return FiredLore{&entry, lore.text, fmt::format("Left out: its key {} took too long", too_slow_), true};
    if (100 * roll_for(entry.content, messages_.size()) < entry.probability) return lore;
    return FiredLore{&entry, lore.text,
                     fmt::format("{}, but left out by chance ({}%)", lore.why, entry.probability), true};
  }

  std::optional<std::string> why_it_fires(const LoreEntry& entry, int round) {
    // Without secondary keys, only the newest lore can change the outcome.
    const bool afresh = round == 0 || !entry.secondary_keys.empty();
    std::optional<Hit> hit;
    for (auto key = entry.keys.begin(); key != entry.keys.end() && !hit; ++key)
      hit = find(*key, entry, afresh);
    if (!hit || !secondary_keys_allow(entry)) return std::nullopt;
    return fmt::format("Fired by “{}” in {}", whole_characters(hit->word, kShownKeyBytes), hit->in->where);
  }

  bool secondary_keys_allow(const LoreEntry& entry) {
    const auto found = std::ranges::count_if(
        entry.secondary_keys, [&](const LoreKey& key) { return find(key, entry, true).has_value(); });
    const bool all = found == std::ssize(entry.secondary_keys);
    return entry.secondary_keys.empty() ||
           std::array{found > 0, !all, found == 0, all}.at(static_cast<std::size_t>(entry.logic));
  }

  std::optional<Hit> find(const LoreKey& key, const LoreEntry& entry, bool afresh) {
    if (!key.pattern && key.text.find("{{") != std::string::npos) {
      const std::string text = macros_.expand(key.text);
      return look({text, fold_case(text)}, entry, afresh);
    }
    return look(key, entry, afresh);
  }

  std::optional<Hit> look(const LoreKey& key, const LoreEntry& entry, bool afresh) {
    const int depth = afresh ? std::min<int>(entry.scan_depth.value_or(play_.scan_depth),
                                             static_cast<int>(messages_.size()))
                             : 0;
    for (int back = 0; back < depth; ++back) {
      if (auto hit = look_in(message(back), key, entry)) return hit;
    }
    for (std::size_t index = afresh ? 0 : newest_lore_; index < lore_.size() && entry.fired_by_others;
         ++index) {
      if (auto hit = look_in(lore_[index], key, entry)) return hit;
    }
    return std::nullopt;
  }

  std::optional<Hit> look_in(const Haystack& haystack, const LoreKey& key, const LoreEntry& entry) {
    if (!key.pattern) {
      const bool whole = entry.whole_words.value_or(play_.whole_words);
      const bool found = entry.case_sensitive ? holds(haystack.text, key.text, whole)
                                              : holds(haystack.folded, key.folded, whole);
      return found ? std::optional(Hit{key.text, &haystack}) : std::nullopt;
    }
    const auto start = std::chrono::steady_clock::now();
    const Regex::Search search = key.pattern->search(
        haystack.text, start + std::min<std::chrono::nanoseconds>(time_left_, kTimeForAPattern));
    time_left_ -= std::chrono::steady_clock::now() - start;
    if (search.gave_up) too_slow_ = whole_characters(key.text, kShownKeyBytes);
    return search.match ? std::optional(Hit{std::string(*search.match), &haystack}) : std::nullopt;
  }

  const Haystack& message(int back) {
    if (const auto known = read_.find(back); known != read_.end()) return known->second;
    const std::string where = back == 0   ? "the last message"
                              : back == 1 ? "the message before the last"
                                          : fmt::format("message {} from the end", back + 1);
    const Said& said = messages_[messages_.size() - 1 - back];
    // The speaker's name can fire an entry too.
    return read_.try_emplace(back, fmt::format("{}: {}", said.speaker, said.text), where).first->second;
  }

  std::span<const Said> messages_;
  const Play& play_;
  const Macros& macros_;
  const TokenCounter& counter_;
  std::map<int, Haystack> read_;
  std::vector<Haystack> lore_;
  std::size_t newest_lore_ = 0;
  std::vector<FiredLore> fired_;
  std::chrono::nanoseconds time_left_ = kTimeForAllPatterns;
  std::string too_slow_;
};

}  // namespace

std::vector<FiredLore> fire_lore(std::span<const Lorebook* const> books, std::span<const Said> messages,
                                 const Play& play, int budget, const Macros& macros,
                                 const TokenCounter& counter) {
  std::vector<const LoreEntry*> entries;
  // A card's lorebook often comes as a file of its own too, and must not go in twice.
  std::set<std::vector<std::string_view>> in_earlier_books;
  for (const Lorebook* book : books) {
    for (const LoreEntry& entry : book->entries) {
      if (!in_earlier_books.contains(wording(entry))) entries.push_back(&entry);
    }
    for (const LoreEntry& entry : book->entries) in_earlier_books.insert(wording(entry));
  }
  return Scan(messages, play, macros, counter).run(std::move(entries), budget);
}

}  // namespace seeit
