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
    const Lock lock(mutex_);
    closing_ = true;
  }
  wake();
  thread_.join();
}

void Runner::wake() {
  const Lock lock(mutex_);
  (has_thread() ? woken_ : loop_->woken_) = true;
  changed_.notify_one();
}

void Runner::repeat(const WorkStep& step) {
  Lock lock(mutex_);
  while (!closing_) {
    woken_ = false;
    lock.unlock();
    const Clock::time_point due = step();
    lock.lock();
    // Waking too early does no harm, since a step may be taken at any time.
    if (const auto now = Clock::now(); due > now && !woken_)
      changed_.wait_until(lock, std::min(due, now + std::chrono::hours(1)));
  }
}

}  // namespace seeit
