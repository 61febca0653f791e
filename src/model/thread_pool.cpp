#include "model/thread_pool.h"

#include <hwy/cache_control.h>

#include <chrono>
#include <utility>

namespace seeit {
namespace {

// The gaps within a pass are microseconds, far less than it takes to wake a sleeping thread.
constexpr std::chrono::microseconds kSpinTime{500};

// Returns when `value` no longer holds `old`. It spins at first, and then sleeps.
template <class T>
void await_change(const std::atomic<T>& value, T old) {
  const auto give_up = std::chrono::steady_clock::now() + kSpinTime;
  while (std::chrono::steady_clock::now() < give_up) {
    for (int spin = 0; spin < 256; ++spin) {
      if (value.load() != old) return;
      hwy::Pause();
    }
    std::this_thread::yield();
  }
  value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
  for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { help(); });
}

ThreadPool::~ThreadPool() {
  closing_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::share(int count, const std::function<void(int)>& task) {
  task_ = &task;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  ++round_;
  round_.notify_all();
  take_tasks();
  while (const int unfinished = unfinished_.load()) await_change(unfinished_, unfinished);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::take_tasks() {
  // A claim keeps the round open, so `task_` and `count_` may be read only after one.
  for (int left = 0; (left = unclaimed_.fetch_sub(1)) > 0;) {
    try {
      (*task_)(count_ - left);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex_);
      failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_one();
  }
}

void ThreadPool::help() {
  for (std::uint32_t seen = 0;;) {
    await_change(round_, seen);
    seen = round_;
    if (closing_) return;
    take_tasks();
  }
}

}  // namespace seeit
