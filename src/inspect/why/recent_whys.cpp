#include "inspect/why/recent_whys.h"

#include <algorithm>

namespace seeit {

std::shared_ptr<RecentWhys::Entry> RecentWhys::entry_for(const Subject& subject) {
  constexpr std::size_t kKept = 16;
  Key key{subject.prompt, subject.before, subject.selection};
  const std::scoped_lock lock(mutex_);
  if (const auto known = std::ranges::find(entries_, key, &Entry::key); known != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, known);
  } else {
    entries_.emplace_front(std::make_shared<Entry>())->key = std::move(key);
    if (entries_.size() > kKept) entries_.pop_back();
  }
  return entries_.front();
}

}  // namespace seeit
