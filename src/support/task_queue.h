#pragma once

#include <functional>
#include <map>

#include "support/mutex.h"
#include "support/runner.h"

namespace seeit {

// Runs tasks in the background, one after another. Those that still wait when it is destroyed are dropped.
class TaskQueue {
 public:
  explicit TaskQueue(MainLoop* loop) : runner_(loop, [this] { return run_next(); }) {}

  // Any thread may call it. A task must not throw.
  void post(std::function<void()> task, Clock::duration delay = {});

 private:
  Clock::time_point run_next();

  Mutex mutex_;
  std::multimap<Clock::time_point, std::function<void()>> tasks_ GUARDED_BY(mutex_);
  Runner runner_;  // It comes last, so that its thread ends before the members above.
};

}  // namespace seeit
