#include "book/play/lore.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "book/play/lore_timers.h"

namespace seeit {
namespace {

constexpr int kMaxRounds = 32;
constexpr std::size_t kMostTurnsReplayed = 100;
constexpr std::size_t kMostKeysReplayed = 100'000;

using Entries = std::vector<const LoreEntry*>;

void leave_out(FiredLore& lore, std::string_view why) {
  lore.why = fmt::format("{}, but left out {}", lore.why, why);
  lore.left_out = true;
}

// One book's scan of the chat. Read run() first.
struct Scan {
  std::span<const Said> messages;
  Occasion occasion;
  int budget;
  KeyFinder& finder;
  const LoreTimers& timers;
  std::function<std::string(std::string_view, bool goes_in)> fill_in;
  const TokenCounter& counter;

  std::vector<FiredLore> fired;
  std::set<std::string> groups_taken;
  bool full = false;

  // The entries that one round lets in can fire more in the next. An entry fires once, so a cycle ends.
  std::vector<FiredLore> run(Entries waiting) && {
    finder.start(messages);
    std::ranges::stable_partition(waiting, [&](const LoreEntry* entry) { return timers.is_sticky(*entry); });
    // Entries that wait for recursion join in by levels: the next comes when the last has nothing more to
    // add.
    std::set<int> levels;
    for (const LoreEntry* entry : waiting) levels.insert(entry->recursion_level);
    levels.erase(0);
    for (int round = 0; round < kMaxRounds && !full; ++round) {
      const int level = round == 0 || levels.empty() ? 0 : *levels.begin();
      std::vector<FiredLore> found;
      std::erase_if(waiting, [&](const LoreEntry* entry) {
        std::optional<FiredLore> lore = try_entry(*entry, round, level);
        if (!lore) return false;
        found.push_back(*std::move(lore));
        return true;
      });
      settle_groups(found);
      std::vector<Haystack> news = let_in(std::move(found));
      if (news.empty() && levels.size() <= 1) break;
      if (news.empty()) levels.erase(levels.begin());
      finder.add_lore(std::move(news));
    }
    std::ranges::stable_sort(fired, {}, [](const FiredLore& lore) { return lore.entry->order; });
    return std::move(fired);
  }

  std::optional<FiredLore> try_entry(const LoreEntry& entry, int round, int level) {
    if (!entry.triggers.allow(occasion) || std::ssize(messages) < entry.delay) return std::nullopt;
    if (timers.is_sticky(entry)) return FiredLore{&entry, "", "Still in, since it is sticky"};
    if (entry.recursion_level > level || (round > 0 && !entry.fired_by_others)) return std::nullopt;
    const std::optional<std::string> why =
        entry.constant ? "Always in" : finder.why_it_fires(entry, round == 0 || entry.recursion_level > 0);
    if (!why && finder.too_slow().empty()) return std::nullopt;
    if (!why)
      return FiredLore{&entry, "", fmt::format("Left out: its key {} took too long", finder.too_slow()),
                       true};
    FiredLore lore{&entry, "", *why};
    if (timers.is_cooling(entry)) leave_out(lore, "while it cools down");
    return lore;
  }

  // Only one entry of a group goes in, unless several are sticky.
  void settle_groups(std::vector<FiredLore>& found) {
    std::map<std::string, std::vector<FiredLore*>> groups;
    for (FiredLore& lore : found) {
      for (const std::string& name : lore.entry->groups) groups[name].push_back(&lore);
    }
    for (auto& [name, members] : groups) {
      std::erase_if(members, [](const FiredLore* lore) { return lore->left_out; });
      const bool taken = groups_taken.contains(name) || std::ranges::any_of(members, [&](FiredLore* lore) {
                           return timers.is_sticky(*lore->entry);
                         });
      const FiredLore* winner = taken || members.empty() ? nullptr : choose(name, members);
      for (FiredLore* lore : members) {
        if (lore != winner && !timers.is_sticky(*lore->entry))
          leave_out(*lore, fmt::format("for another of the group {}", excerpt(name)));
      }
    }
  }

  // The count of keys found goes first, then priority, and then a roll by weight.
  const FiredLore* choose(const std::string& group, std::vector<FiredLore*> members) {
    if (std::ranges::any_of(members, [](FiredLore* lore) { return lore->entry->group_by_score; })) {
      std::map<FiredLore*, int> scores;
      int best = 0;
      for (FiredLore* lore : members) best = std::max(best, scores[lore] = finder.score(*lore->entry));
      std::erase_if(members,
                    [&](FiredLore* lore) { return lore->entry->group_by_score && scores[lore] < best; });
    }
    const FiredLore* first = std::ranges::max(members, {}, [](FiredLore* lore) {
      return std::pair(lore->entry->leads_its_group, lore->entry->order);
    });
    if (first->entry->leads_its_group) return first;
    const auto add_weight = [](double sum, FiredLore* lore) { return sum + lore->entry->group_weight; };
    double roll =
        roll_for(group, messages.size()) * std::accumulate(members.begin(), members.end(), 0.0, add_weight);
    for (const FiredLore* lore : members) {
      roll -= lore->entry->group_weight;
      if (roll < 0) return lore;
    }
    return members.front();
  }

  // Chance and the budget have the last word. Gives the texts that can fire more entries.
  std::vector<Haystack> let_in(std::vector<FiredLore> found) {
    std::vector<Haystack> news;
    for (FiredLore& lore : found) {
      const LoreEntry& entry = *lore.entry;
      if (!lore.left_out && !timers.is_sticky(entry) &&
          100 * roll_for(entry.content, messages.size()) >= entry.probability)
        leave_out(lore, fmt::format("by chance ({}%)", entry.probability));
      lore.text = fill_in(entry.content, false);
      if (!lore.left_out) {
        full = full || (budget -= counter.count_roughly(lore.text)) < 0;
        if (full && !entry.ignores_budget) leave_out(lore, "for budget");
      }
      if (!lore.left_out) {
        lore.text = fill_in(entry.content, true);
        groups_taken.insert(entry.groups.begin(), entry.groups.end());
        if (entry.fires_others) news.emplace_back(lore.text, fmt::format("the entry “{}”", entry.name));
      }
      fired.push_back(std::move(lore));
    }
    return news;
  }
};

std::vector<std::string_view> wording(const LoreEntry& entry) {
  std::vector<std::string_view> texts = {entry.content};
  for (const LoreKey& key : entry.keys) texts.emplace_back(key.text);
  return texts;
}

Entries entries_of(std::span<const Lorebook* const> books) {
  Entries entries;
  // A card's lorebook often comes as a file of its own too, and must not go in twice.
  std::set<std::vector<std::string_view>> in_earlier_books;
  for (const Lorebook* book : books) {
    for (const LoreEntry& entry : book->entries) {
      if (!in_earlier_books.contains(wording(entry))) entries.push_back(&entry);
    }
    for (const LoreEntry& entry : book->entries) in_earlier_books.insert(wording(entry));
  }
  std::ranges::stable_sort(entries, std::greater{},
                           [](const LoreEntry* entry) { return std::pair(entry->constant, entry->order); });
  return entries;
}

// The chat's length at each earlier book whose scan must be done again to know the timers. A long chat is
// taken up in strides, so that a cooldown keeps its rhythm from one turn to the next.
std::vector<int> turns_to_replay(std::span<const Said> messages, const Entries& entries) {
  if (std::ranges::none_of(entries,
                           [](const LoreEntry* entry) { return entry->sticky + entry->cooldown > 0; }))
    return {};
  std::vector<int> turns;
  for (int length = 1; length < std::ssize(messages); ++length) {
    if (messages[length].is_answer) turns.push_back(length);
  }
  std::size_t keys = 0;
  for (const LoreEntry* entry : entries) keys += 1 + entry->keys.size();
  const std::size_t stride = std::clamp<std::size_t>(kMostKeysReplayed / keys, 1, kMostTurnsReplayed);
  const std::size_t strides_skipped = std::max<std::size_t>(turns.size() / stride, 1) - 1;
  return {turns.begin() + static_cast<std::ptrdiff_t>(strides_skipped * stride), turns.end()};
}

}  // namespace

// Timers are worked out from the chat and not stored, so every branch and every imported chat has its own.
std::vector<FiredLore> fire_lore(const LoreScene& scene, const Play& play, Macros& macros,
                                 const TokenCounter& counter) {
  const Entries entries = entries_of(scene.books);
  KeyFinder finder(play, macros, scene.background);
  LoreTimers timers;
  const auto scan = [&](int length, Occasion occasion, bool for_real) {
    timers.advance_to(length);
    const auto fill_in = [&](std::string_view text, bool goes_in) {
      // An earlier turn's macros are not filled in, since each would count toward this book's limit.
      return !for_real ? std::string(text) : goes_in ? macros.expand(text) : macros.preview(text);
    };
    return Scan{
        std::span(scene.messages).first(length), occasion, scene.budget, finder, timers, fill_in, counter}
        .run(entries);
  };
  for (const int length : turns_to_replay(scene.messages, entries)) {
    for (const FiredLore& lore : scan(length, Occasion::kNewMessage, false)) {
      if (!lore.left_out) timers.note_fired(*lore.entry);
    }
  }
  finder.reset_clock();
  return scan(static_cast<int>(scene.messages.size()), scene.occasion, true);
}

}  // namespace seeit
