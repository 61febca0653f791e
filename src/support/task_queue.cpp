#include "support/task_queue.h"

namespace seeit {

void TaskQueue::post(std::function<void()> task, Clock::duration delay) {
  const Lock lock(mutex_);
  tasks_.emplace(Clock::now() + delay, std::move(task));
  runner_.wake();
}

Clock::time_point TaskQueue::run_next() {
  Lock lock(mutex_);
  if (tasks_.empty()) return Clock::time_point::max();
  if (tasks_.begin()->first > Clock::now()) return tasks_.begin()->first;
  const auto next = tasks_.extract(tasks_.begin());
  lock.unlock();
  next.mapped()();
  return Clock::now();
}

}  // namespace seeit
