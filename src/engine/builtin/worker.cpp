#include "engine/builtin/worker.h"

#include <stdexcept>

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

void Worker::submit(std::shared_ptr<Job> job) {
  {
    const Lock lock(queue_mutex_);
    if (scheduled_ + arrived_.size() >= kMaxJobs) {
      throw Error(Error::Kind::kBusy, fmt::format("{} answers are under way. Stop some, or wait.", kMaxJobs));
    }
    arrived_.push_back(std::move(job));
  }
  wake();
}

bool Worker::run_pass_here() {
  if (runner_.has_thread()) return false;
  if (in_pass_ || closing_) throw std::logic_error("A listener waited for the engine that was calling it.");
  run_pass();
  return true;
}

Clock::time_point Worker::run_pass() {
  if (closing_) return Clock::time_point::max();
  const Lock lock(pass_mutex_);
  admit_arrivals();
  in_pass_ = true;
  const Clock::time_point due = scheduler_.run_pass();
  in_pass_ = false;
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
