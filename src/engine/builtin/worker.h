#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/builtin/scheduler.h"

namespace seeit {

// The one thread that runs the model. It takes the scheduler's turns, and sleeps when none is due.
class Worker {
 public:
  static constexpr std::size_t kMaxJobs = 512;

  Worker(const Transformer& model, KvCache& cache, ThreadPool& pool);
  ~Worker();

  // Throws if the queue is full.
  void submit(std::shared_ptr<Job> job);
  // Makes the worker poll its jobs again.
  void wake();

 private:
  void work();

  Scheduler scheduler_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::shared_ptr<Job>> arrived_;
  std::size_t scheduled_ = 0;
  bool woken_ = false;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace seeit
