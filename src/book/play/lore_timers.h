#pragma once

#include <map>

#include "book/imports/lorebook.h"

namespace seeit {

// Which entries are sticky and which are cooling down. Time is the chat's length in messages.
class LoreTimers {
 public:
  // A cooldown starts afresh when its entry stops being sticky.
  void advance_to(int length) {
    now_ = length;
    std::erase_if(sticky_until_, [&](const auto& timer) {
      const auto& [entry, end] = timer;
      if (end <= now_) cooling_until_[entry] = now_ + entry->cooldown;
      return end <= now_;
    });
    std::erase_if(cooling_until_, [&](const auto& timer) { return timer.second <= now_; });
  }

  // Firing again does not wind up a timer that is running.
  void note_fired(const LoreEntry& entry) {
    if (entry.sticky > 0) sticky_until_.try_emplace(&entry, now_ + entry.sticky);
    if (entry.cooldown > 0) cooling_until_.try_emplace(&entry, now_ + entry.cooldown);
  }

  bool is_sticky(const LoreEntry& entry) const { return sticky_until_.contains(&entry); }
  bool is_cooling(const LoreEntry& entry) const {
    return cooling_until_.contains(&entry) && !is_sticky(entry);
  }

 private:
  int now_ = 0;
  std::map<const LoreEntry*, int> sticky_until_;
  std::map<const LoreEntry*, int> cooling_until_;
};

}  // namespace seeit
