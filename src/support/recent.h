#pragma once

#include <algorithm>
#include <list>
#include <memory>

#include "support/mutex.h"

namespace seeit {

// A cache of the few values that were used last. Any thread may call it.
template <class Key, class Value>
class Recent {
 public:
  explicit Recent(std::size_t most) : most_(most) {}

  // Null if the key is not there.
  std::shared_ptr<Value> find(const Key& key) {
    const Lock lock(mutex_);
    return move_to_front(key) ? entries_.front().second : nullptr;
  }

  // `make` gives the value for a key that is not there. It runs under the cache's lock.
  template <class Make>
  std::shared_ptr<Value> find_or_add(const Key& key, const Make& make) {
    const Lock lock(mutex_);
    if (!move_to_front(key)) entries_.emplace_front(key, make());
    if (entries_.size() > most_) entries_.pop_back();
    return entries_.front().second;
  }

 private:
  using Entry = std::pair<Key, std::shared_ptr<Value>>;

  bool move_to_front(const Key& key) REQUIRES(mutex_) {
    const auto known = std::ranges::find(entries_, key, &Entry::first);
    if (known == entries_.end()) return false;
    entries_.splice(entries_.begin(), entries_, known);
    return true;
  }

  std::size_t most_;
  Mutex mutex_;
  std::list<Entry> entries_ GUARDED_BY(mutex_);
};

}  // namespace seeit
