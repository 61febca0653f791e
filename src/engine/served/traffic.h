#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace seeit {

// Who is using a served engine. Background work gives way to answers that someone is watching.
struct Traffic {
  static constexpr int kMaxAnswers = 64;  // Each answer takes two threads.

  std::mutex mutex;
  std::condition_variable changed;
  int answers = 0;
  int watched_trips = 0;
  std::atomic<int> watched_so_far = 0;
  std::atomic<bool> closing = false;

  // The caller holds `mutex`.
  void start_watched_trip() {
    ++watched_trips;
    ++watched_so_far;
  }
};

}  // namespace seeit
