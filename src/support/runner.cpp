#include "support/runner.h"

#include <algorithm>

namespace seeit {

Clock::time_point MainLoop::run_once() {
  woken_ = false;
  Clock::time_point due = Clock::time_point::max();
  for (const WorkStep& step : steps_) due = std::min(due, step());
  return woken_ ? Clock::now() : due;
}

Runner::Runner(MainLoop* loop, WorkStep step) : loop_(loop) {
  if (has_thread()) {
    thread_ = std::thread([this, step = std::move(step)] { repeat(step); });
  } else {
    place_ = loop_->steps_.insert(loop_->steps_.end(), std::move(step));
  }
}

Runner::~Runner() {
  if (!has_thread()) {
    loop_->steps_.erase(place_);
    return;
  }
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  wake();
  thread_.join();
}

void Runner::wake() {
  const std::scoped_lock lock(mutex_);
  (has_thread() ? woken_ : loop_->woken_) = true;
  changed_.notify_one();
}

void Runner::repeat(const WorkStep& step) {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    woken_ = false;
    lock.unlock();
    const Clock::time_point due = step();
    lock.lock();
    if (const auto now = Clock::now(); due > now)
      changed_.wait_until(lock, std::min(due, now + std::chrono::hours(1)), [&] { return woken_; });
  }
}

}  // namespace seeit
