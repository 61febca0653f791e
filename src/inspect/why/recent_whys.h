#pragma once

#include "inspect/why/why.h"
#include "support/job.h"
#include "support/recent.h"

namespace seeit {

// Keeps the last few investigations, so that a page can ask for a little more of one, again and again. Work
// stops when the asking does, and a reload or a second tab goes on from there. Any job may call it.
class RecentWhys {
 public:
  // No other job touches the investigation while this lives.
  struct Borrowed {
    std::shared_ptr<Why> why;
    Turn::Held turn;
  };

  explicit RecentWhys(Engine& engine) : engine_(engine) {}

  Task<Borrowed> borrow(Subject subject) {
    const auto entry = entries_.find_or_add({subject.prompt, subject.before, subject.selection},
                                            [] { return std::make_shared<Entry>(); });
    Turn::Held turn = co_await entry->turn.take();
    if (!entry->why) entry->why.emplace(engine_, std::move(subject), Grain::kPart);
    co_return {{entry, &*entry->why}, std::move(turn)};
  }

 private:
  struct Entry {
    Turn turn;
    std::optional<Why> why;
  };

  Engine& engine_;
  Recent<std::array<TokenIds, 3>, Entry> entries_{16};
};

}  // namespace seeit
