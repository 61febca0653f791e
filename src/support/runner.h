#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <thread>

#include "support/mutex.h"

namespace seeit {

using Clock = std::chrono::steady_clock;

// Does a short piece of some work, and says when the next piece is due: Clock::time_point::max() if none is.
using WorkStep = std::function<Clock::time_point()>;

// Stands in for every thread of the core in a program that has only one, as a browser's may.
class MainLoop {
 public:
  // Gives each runner one step, and says when to call again. Call it after each request, too.
  Clock::time_point run_once();

 private:
  friend class Runner;

  std::list<WorkStep> steps_;
  bool woken_ = false;
};

// Repeats a step whenever it is due: on a thread of its own or, if it is given one, on a main loop.
class Runner {
 public:
  Runner(MainLoop* loop, WorkStep step);
  // Returns once no step is under way.
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  // Makes the next step due now. Any thread may call it.
  void wake();
  bool has_thread() const { return loop_ == nullptr; }

 private:
  void repeat(const WorkStep& step);

  MainLoop* loop_;
  std::list<WorkStep>::iterator place_;
  Mutex mutex_;
  std::condition_variable_any changed_;
  bool woken_ GUARDED_BY(mutex_) = false;
  bool closing_ GUARDED_BY(mutex_) = false;
  std::thread thread_;
};

}  // namespace seeit
