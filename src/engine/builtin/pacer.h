#pragma once

#include <optional>

#include "engine/engine.h"
#include "support/mutex.h"

namespace seeit {

// Pause, step and slow motion for one answer, and a stopwatch that leaves their waits out.
class Pacer {
 public:
  Pacer(Pace pace, Clock::time_point start) : pace_(pace), running_since_(start) {}

  void set_pace(Pace pace);
  void step();

  // Says when the next token may start. The stopwatch runs from the first call that finds it due.
  Clock::time_point poll(Clock::time_point now);
  // Notes a token, and returns the milliseconds that it took.
  double lap(Clock::time_point now);
  // Returns the milliseconds that the token under way has taken so far.
  double so_far(Clock::time_point now);

 private:
  void stop_the_watch(Clock::time_point now) REQUIRES(mutex_);

  Mutex mutex_;
  Pace pace_ GUARDED_BY(mutex_);
  int steps_ GUARDED_BY(mutex_) = 0;
  std::optional<Clock::time_point> last_token_ GUARDED_BY(mutex_);
  std::optional<Clock::time_point> running_since_ GUARDED_BY(mutex_);
  Clock::duration elapsed_ GUARDED_BY(mutex_){};
};

}  // namespace seeit
