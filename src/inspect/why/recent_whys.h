#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "inspect/why/why.h"

namespace seeit {

// Keeps the last few investigations, so that a page can ask for a little more of one, again and again. Work
// stops when the asking does, and a reload or a second tab goes on from there. Any thread may call it.
class RecentWhys {
 public:
  explicit RecentWhys(Engine& engine) : engine_(engine) {}

  // Calls `use` with the subject's investigation, which nobody else touches meanwhile.
  template <class Use>
  auto with(Subject subject, const Use& use) {
    const std::shared_ptr<Entry> entry = entry_for(subject);
    const std::scoped_lock lock(entry->mutex);
    if (!entry->why) entry->why = std::make_unique<Why>(engine_, std::move(subject), Grain::kPart);
    return use(*entry->why);
  }

 private:
  using Key = std::array<TokenIds, 3>;
  struct Entry {
    Key key;
    std::mutex mutex;
    std::unique_ptr<Why> why;
  };

  std::shared_ptr<Entry> entry_for(const Subject& subject);

  Engine& engine_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Entry>> entries_;  // The one used last comes first.
};

}  // namespace seeit
