#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "engine/builtin/scheduler.h"
#include "support/mutex.h"
#include "support/runner.h"

namespace seeit {

// The one place where the model runs: a thread of its own, or the main loop that it is given. It runs the
// scheduler's passes, and rests when none is due.
class Worker {
 public:
  static constexpr std::size_t kMaxJobs = 512;

  Worker(const Transformer& model, KvCache& cache, ThreadPool& pool, MainLoop* loop);
  ~Worker();

  // Throws if the queue is full.
  void submit(std::shared_ptr<ScheduledJob> job);
  // Makes the worker poll its jobs again.
  void wake() { runner_.wake(); }

 private:
  Clock::time_point run_pass();
  void admit_arrivals() REQUIRES(pass_mutex_);

  ThreadPool alone_{1};  // On a main loop, listeners must be called on its own thread.
  Mutex pass_mutex_;     // It is held for a whole pass, and is taken before the other.
  Scheduler scheduler_ GUARDED_BY(pass_mutex_);
  Mutex queue_mutex_;
  std::vector<std::shared_ptr<ScheduledJob>> arrived_ GUARDED_BY(queue_mutex_);
  std::size_t scheduled_ GUARDED_BY(queue_mutex_) = 0;
  std::atomic<bool> closing_ = false;
  Runner runner_;  // It comes last, so that its thread ends before the members above.
};

}  // namespace seeit
