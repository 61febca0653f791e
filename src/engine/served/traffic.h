#pragma once

#include <atomic>
#include <condition_variable>

#include "support/mutex.h"

namespace seeit {

// Who is using a served engine. Background work gives way to answers that someone is watching.
struct Traffic {
  static constexpr int kMaxAnswers = 64;  // Each answer takes two threads.

  Mutex mutex;
  std::condition_variable_any changed;
  int answers GUARDED_BY(mutex) = 0;
  int watched_trips GUARDED_BY(mutex) = 0;
  std::atomic<int> watched_so_far = 0;
  std::atomic<bool> closing = false;

  void start_watched_trip() REQUIRES(mutex) {
    ++watched_trips;
    ++watched_so_far;
  }
};

}  // namespace seeit
