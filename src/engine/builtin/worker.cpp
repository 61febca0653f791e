#include "engine/builtin/worker.h"

namespace seeit {

Worker::Worker(const Transformer& model, KvCache& cache, ThreadPool& pool, MainLoop* loop)
    : scheduler_(model, cache, pool, loop != nullptr ? alone_ : pool),
      runner_(loop, [this] { return run_pass(); }) {}

Worker::~Worker() {
  closing_ = true;
  const Lock lock(pass_mutex_);
  admit_arrivals();
  scheduler_.fail_all("The program is closing.");
}

void Worker::submit(std::shared_ptr<ScheduledJob> job) {
  {
    const Lock lock(queue_mutex_);
    if (scheduled_ + arrived_.size() >= kMaxJobs) {
      throw Error(Error::Kind::kBusy, fmt::format("{} answers are under way. Stop some, or wait.", kMaxJobs));
    }
    arrived_.push_back(std::move(job));
  }
  wake();
}

Clock::time_point Worker::run_pass() {
  if (closing_) return Clock::time_point::max();
  const Lock lock(pass_mutex_);
  admit_arrivals();
  const Clock::time_point due = scheduler_.run_pass();
  const Lock queue_lock(queue_mutex_);
  scheduled_ = scheduler_.size();
  return due;
}

void Worker::admit_arrivals() {
  const Lock lock(queue_mutex_);
  for (auto& job : arrived_) scheduler_.add(std::move(job));
  arrived_.clear();
  scheduled_ = scheduler_.size();
}

}  // namespace seeit
