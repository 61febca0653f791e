#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "book/imports/lorebook.h"
#include "book/play/macros.h"
#include "conversation/play.h"

namespace seeit {

struct Said {
  std::string_view speaker;
  std::string_view text;
  bool is_answer = false;  // A book was sent just before it.
};

// Lore keys are looked for in this text.
struct Haystack {
  Haystack(std::string_view words, std::string name);

  std::string text;
  std::string folded;
  std::string where;
};

// Finds an entry's keys in the chat, in the texts that the entry asks for, and in the lore let in so far.
class KeyFinder {
 public:
  using Background = std::array<std::string, LoreEntry::kBackgrounds>;

  KeyFinder(const Play& play, Macros& macros, const Background& background);

  // Starts a scan of these messages, of which the last is the newest.
  void start(std::span<const Said> messages);
  void add_lore(std::vector<Haystack> let_in);
  // Gives the patterns their whole time again.
  void reset_clock();

  // Unless it looks `afresh`, it may skip the texts in which it has looked for this entry before.
  std::optional<std::string> why_it_fires(const LoreEntry& entry, bool afresh);
  // How many of the entry's keys are found. A group that goes by score ranks its entries by this count.
  int score(const LoreEntry& entry);
  // The key of the last entry that was given up on, if any was.
  const std::string& too_slow() const { return too_slow_; }

 private:
  struct Hit {
    std::string word;
    const Haystack* in = nullptr;
  };

  int count_found(std::span<const LoreKey> keys, const LoreEntry& entry);
  std::optional<Hit> find(const LoreKey& key, const LoreEntry& entry, bool afresh);
  std::optional<Hit> look(const LoreKey& key, const LoreEntry& entry, bool afresh);
  std::vector<const Haystack*> texts_for(const LoreEntry& entry, bool afresh);
  std::optional<Hit> match(const LoreKey& key, const std::vector<const Haystack*>& texts);
  const Haystack& message(int back);

  const Play& play_;
  Macros& macros_;
  std::vector<Haystack> background_;
  std::span<const Said> messages_;
  std::map<int, Haystack> read_;
  std::vector<Haystack> lore_;
  std::size_t newest_lore_ = 0;
  std::chrono::nanoseconds time_left_{};
  std::string too_slow_;
};

}  // namespace seeit
