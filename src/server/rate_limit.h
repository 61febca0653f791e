#pragma once

#include <chrono>
#include <map>
#include <string>

#include "support/mutex.h"

namespace seeit {

// Counts each caller's requests within a second. Any thread may call it.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  explicit RateLimit(int per_second) : per_second_(per_second) {}

  int per_second() const { return per_second_; }

  bool allows(const std::string& caller, Clock::time_point now = Clock::now()) {
    const Lock lock(mutex_);
    if (now - since_ >= std::chrono::seconds(1)) {
      since_ = now;
      counts_.clear();
    }
    return ++counts_[caller] <= per_second_;
  }

 private:
  int per_second_;
  Mutex mutex_;
  Clock::time_point since_ GUARDED_BY(mutex_);
  std::map<std::string, int> counts_ GUARDED_BY(mutex_);
};

}  // namespace seeit
