#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "support/mutex.h"

namespace seeit {

// Shares the tasks of one call between the caller and some helper threads.
//
// The caller waits only for tasks that a helper has begun, never for a helper to turn up. A pool with a
// barrier would stall whenever the browser on the same laptop takes a core away.
class ThreadPool {
 public:
  explicit ThreadPool(int threads);
  ~ThreadPool();

  int threads() const { return static_cast<int>(helpers_.size()) + 1; }

  // Runs task(0) to task(count - 1), and rethrows what any of them threw. Calls must not overlap.
  template <class Task>
  void run(int count, const Task& task) {
    if (count <= 1 || helpers_.empty()) {
      for (int index = 0; index < count; ++index) task(index);
    } else {
      share(count, std::cref(task));
    }
  }

 private:
  void share(int count, const std::function<void(int)>& task);
  void take_tasks();
  void help();

  const std::function<void(int)>* task_ = nullptr;
  int count_ = 0;
  alignas(64) std::atomic<int> unclaimed_ = 0;
  alignas(64) std::atomic<int> unfinished_ = 0;
  alignas(64) std::atomic<std::uint32_t> round_ = 0;
  std::atomic<bool> closing_ = false;
  Mutex failure_mutex_;
  std::exception_ptr failure_ GUARDED_BY(failure_mutex_);
  std::vector<std::thread> helpers_;
};

}  // namespace seeit
