#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <set>

#include "support/error.h"
#include "support/mutex.h"
#include "support/runner.h"
#include "support/task.h"

namespace seeit {

// How a job fails when it is told to stop.
class Stopped : public Error {
 public:
  Stopped() : Error(Kind::kConflict, "This work was stopped.") {}
};

// One piece of long work, on a thread of its own or in steps on a main loop. Stopping a job destroys its task
// at the place where that waits, so destructors take back whatever it had asked for.
class Job {
 public:
  using Work = std::function<Task<>()>;
  // Called once, after the task is gone. `failure` is null if the work was finished.
  using OnEnd = std::function<void(const std::exception_ptr& failure)>;

  // Reaches a job from any thread, and does nothing once that job is gone.
  class Handle {
   public:
    void wake();
    void stop();
    bool is_stopping() const { return stopping_; }

   private:
    friend class Job;

    void attach(Runner* runner);

    Mutex mutex_;
    Runner* runner_ GUARDED_BY(mutex_) = nullptr;
    std::atomic<bool> stopping_ = false;
  };

  Job(MainLoop* loop, Work work, OnEnd on_end);
  // Stops the job, and returns once it has ended.
  ~Job();

  const std::shared_ptr<Handle>& handle() const { return handle_; }
  bool has_ended() const { return ended_; }
  // From 0 to 1, or unset if the work does not say.
  std::optional<double> progress() const;

  // The rest is for the work itself, and means the job that is running on this thread.

  struct [[nodiscard]] Wait {
    std::function<bool()> is_over;
    bool gives_way = false;

    bool await_ready() const { return !gives_way && !is_stopping() && is_over(); }
    void await_suspend(std::coroutine_handle<> waiting);
    void await_resume() const {}
  };

  // Whoever makes the condition true must wake the job.
  static Wait until(std::function<bool()> is_over) { return {std::move(is_over)}; }
  // Lets other work run, in the middle of a long calculation. Only a job on a main loop has to pause for
  // that.
  static Wait give_way();
  static std::shared_ptr<Handle> current();
  // These three also work outside a job, for plain functions that a job may call.
  static void report(double progress);
  static bool is_stopping();
  static void throw_if_stopping();

 private:
  Clock::time_point step();
  void end(const std::exception_ptr& failure);

  Work work_;
  OnEnd on_end_;
  std::optional<Task<>> task_;
  std::function<bool()> may_resume_;
  std::coroutine_handle<> waiting_;
  std::shared_ptr<Handle> handle_ = std::make_shared<Handle>();
  std::atomic<double> progress_ = -1;
  std::atomic<bool> ended_ = false;
  bool shares_its_thread_;
  std::optional<Runner> runner_;
};

// Lets jobs wait for a change that another thread makes.
class Signal {
 public:
  Job::Wait until(std::function<bool()> is_over);
  // Call this after each change.
  void notify();

 private:
  Mutex mutex_;
  std::set<std::shared_ptr<Job::Handle>> waiting_ GUARDED_BY(mutex_);
};

// A lock for jobs, which get it in the order of asking. A job that waits for its turn can be stopped, and
// holds up no other work.
class Turn {
 public:
  using Held = std::shared_ptr<void>;

  Task<Held> take();

 private:
  Mutex mutex_;
  std::list<std::shared_ptr<Job::Handle>> queue_ GUARDED_BY(mutex_);  // The first job has the turn.
};

// The result of a task that only gives way, for a caller that has a thread to itself.
template <class T>
T at_once(Task<T> task) {
  Job::throw_if_stopping();
  if (!task.await_ready()) throw std::logic_error("This task has to be awaited.");
  return task.await_resume();
}

// Runs a job to its end, for a caller that is no job itself, such as a command. Throws what the job throws.
void finish_job(MainLoop* loop, Job::Work work);

// The same for work that has a result: wait_for([&] { return score(engine, question); }).
template <class Work>
auto wait_for(const Work& work, MainLoop* loop = nullptr) {
  std::optional<decltype(work().await_resume())> result;
  finish_job(loop, [&]() -> Task<> { result.emplace(co_await work()); });
  return *std::move(result);
}

}  // namespace seeit
