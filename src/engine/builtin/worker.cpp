#include "engine/builtin/worker.h"

namespace seeit {

Worker::Worker(const Transformer& model, KvCache& cache, ThreadPool& pool)
    : scheduler_(model, cache, pool), thread_([this] { work(); }) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  wake();
  thread_.join();
}

void Worker::submit(std::shared_ptr<Job> job) {
  {
    const std::scoped_lock lock(mutex_);
    if (scheduled_ + arrived_.size() >= kMaxJobs) {
      throw Error(Error::Kind::kBusy, fmt::format("{} answers are under way. Stop some, or wait.", kMaxJobs));
    }
    arrived_.push_back(std::move(job));
  }
  wake();
}

void Worker::wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void Worker::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    for (auto& job : arrived_) scheduler_.add(std::move(job));
    arrived_.clear();
    scheduled_ = scheduler_.size();
    woken_ = false;
    const bool closing = closing_;
    lock.unlock();
    if (closing) return scheduler_.fail_all("The program is closing.");

    const Clock::time_point due = scheduler_.take_turn();
    lock.lock();
    scheduled_ = scheduler_.size();
    if (const auto now = Clock::now(); due > now) {
      changed_.wait_until(lock, std::min(due, now + std::chrono::hours(1)), [&] { return woken_; });
    }
  }
}

}  // namespace seeit
