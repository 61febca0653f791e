#pragma once

#include <deque>
#include <functional>

#include "engine/complete.h"
#include "support/mutex.h"
#include "support/runner.h"

namespace seeit {

// One request that nobody watches. Its functions run one at a time, with no lock held.
struct BackgroundJob {
  std::function<Request()> prepare;
  std::function<void(const Completion&)> finish;
  std::function<void(const std::string&)> fail;  // It hears the engine's error, or what the others throw.
  std::function<void(const Prefill&)> on_prefill = [](const Prefill&) {};
};

// Runs jobs one after another while no watched answer needs the model, and never waits for it. Any thread
// may call it.
class BackgroundJobs {
 public:
  BackgroundJobs(Engine& engine, MainLoop* loop);
  ~BackgroundJobs();

  void add(BackgroundJob job);
  // Drops every job. A function of one that is running at this moment still runs to its end.
  void cancel();

 private:
  struct Inbox;

  Clock::time_point step();
  void begin(const std::shared_ptr<BackgroundJob>& job);

  Engine& engine_;
  Mutex mutex_;
  std::deque<std::shared_ptr<BackgroundJob>> jobs_ GUARDED_BY(mutex_);  // The first may be under way.
  std::shared_ptr<Inbox> inbox_ GUARDED_BY(mutex_);
  std::shared_ptr<Control> control_ GUARDED_BY(mutex_);
  Runner runner_;  // It comes last, so that its thread ends before the members above.
};

}  // namespace seeit
