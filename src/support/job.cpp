#include "support/job.h"

#include <future>

namespace seeit {
namespace {

thread_local Job* running_job = nullptr;

}  // namespace

void Job::Handle::wake() {
  const Lock lock(mutex_);
  if (runner_ != nullptr) runner_->wake();
}

void Job::Handle::stop() {
  stopping_ = true;
  wake();
}

void Job::Handle::attach(Runner* runner) {
  const Lock lock(mutex_);
  runner_ = runner;
}

Job::Job(MainLoop* loop, Work work, OnEnd on_end)
    : work_(std::move(work)), on_end_(std::move(on_end)), shares_its_thread_(loop != nullptr) {
  handle_->attach(&runner_.emplace(loop, [this] { return step(); }));
  handle_->wake();  // The first step may have asked for a second before the runner was attached.
}

Job::~Job() {
  handle_->stop();
  handle_->attach(nullptr);
  runner_.reset();
  step();
}

std::optional<double> Job::progress() const {
  const double progress = progress_;
  return progress < 0 ? std::nullopt : std::optional(progress);
}

Clock::time_point Job::step() {
  if (ended_) return Clock::time_point::max();
  Job* const outer = std::exchange(running_job, this);
  std::exception_ptr failure;
  bool is_over = true;
  try {
    throw_if_stopping();
    if (!task_) {
      task_.emplace(work_());
    } else if (may_resume_()) {
      waiting_.resume();
    }
    is_over = task_->await_ready();
    if (is_over) task_->await_resume();
  } catch (...) {
    // Whatever a stopped job throws, such as a broken connection, was caused by the stop.
    failure = is_stopping() ? std::make_exception_ptr(Stopped()) : std::current_exception();
  }
  running_job = outer;
  if (is_over) end(failure);
  return Clock::time_point::max();
}

// The work's closure goes last, since it may own the model that the task and `on_end` use.
void Job::end(const std::exception_ptr& failure) {
  may_resume_ = nullptr;
  task_.reset();
  std::exchange(on_end_, nullptr)(failure);
  work_ = nullptr;
  ended_ = true;
}

void Job::Wait::await_suspend(std::coroutine_handle<> waiting) {
  running_job->may_resume_ = std::move(is_over);
  running_job->waiting_ = waiting;
  if (gives_way || is_stopping()) running_job->handle_->wake();
}

Job::Wait Job::give_way() {
  return {[] { return true; }, running_job != nullptr && running_job->shares_its_thread_};
}

std::shared_ptr<Job::Handle> Job::current() {
  if (running_job == nullptr) throw std::logic_error("Only a job can wait for the model.");
  return running_job->handle_;
}

void Job::report(double progress) {
  if (running_job != nullptr) running_job->progress_ = progress;
}

bool Job::is_stopping() {
  return running_job != nullptr && running_job->handle_->is_stopping();
}

void Job::throw_if_stopping() {
  if (is_stopping()) throw Stopped();
}

Job::Wait Signal::until(std::function<bool()> is_over) {
  return Job::until([this, is_over = std::move(is_over)] {
    // The job is listed before it looks, so that it cannot miss a change.
    Lock lock(mutex_);
    waiting_.insert(Job::current());
    lock.unlock();
    return is_over();
  });
}

void Signal::notify() {
  const Lock lock(mutex_);
  for (const auto& job : std::exchange(waiting_, {})) job->wake();
}

Task<Turn::Held> Turn::take() {
  const auto place = [this] {
    const Lock lock(mutex_);
    return queue_.insert(queue_.end(), Job::current());
  }();
  Held held(nullptr, [this, place](void*) {
    const Lock lock(mutex_);
    queue_.erase(place);
    if (!queue_.empty()) queue_.front()->wake();
  });
  co_await Job::until([&] {
    const Lock lock(mutex_);
    return place == queue_.begin();
  });
  co_return held;
}

void finish_job(MainLoop* loop, Job::Work work) {
  std::promise<void> outcome;
  const Job job(loop, std::move(work), [&](const std::exception_ptr& failure) {
    failure ? outcome.set_exception(failure) : outcome.set_value();
  });
  while (loop != nullptr && !job.has_ended()) loop->run_once();
  outcome.get_future().get();
}

}  // namespace seeit
