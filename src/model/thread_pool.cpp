#include "model/thread_pool.h"

#include <hwy/cache_control.h>

#include <chrono>
#include <system_error>
#include <utility>

namespace seeit {
namespace {

// The gaps within a pass are microseconds, far less than it takes to wake a sleeping thread.
constexpr std::chrono::microseconds kSpinTime{500};

// Emscripten's own wait() polls, and so wakes milliseconds late.
template <class T>
void sleep_while(std::atomic<T>& value, T old) {
#ifdef __wasm__
  while (value.load() == old)
    __builtin_wasm_memory_atomic_wait32(reinterpret_cast<int*>(&value), static_cast<int>(old), -1);
#else
  value.wait(old);
#endif
}

template <class T>
void wake_all(std::atomic<T>& value) {
#ifdef __wasm__
  __builtin_wasm_memory_atomic_notify(reinterpret_cast<int*>(&value), UINT32_MAX);
#else
  value.notify_all();
#endif
}

// Returns when `value` no longer holds `old`. It spins at first, and then sleeps.
template <class T>
void await_change(std::atomic<T>& value, T old) {
  const auto give_up = std::chrono::steady_clock::now() + kSpinTime;
  while (std::chrono::steady_clock::now() < give_up) {
    for (int spin = 0; spin < 256; ++spin) {
      if (value.load() != old) return;
      hwy::Pause();
    }
    std::this_thread::yield();
  }
  sleep_while(value, old);
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
  try {
    for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { help(); });
  } catch (const std::system_error&) {
    return;  // Fewer threads give the same results, and a browser has only so many.
  }
}

ThreadPool::~ThreadPool() {
  closing_ = true;
  ++round_;
  wake_all(round_);
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::share(int count, const std::function<void(int)>& task) {
  task_ = &task;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  ++round_;
  wake_all(round_);
  take_tasks();
  while (const int unfinished = unfinished_.load()) await_change(unfinished_, unfinished);
  const Lock lock(failure_mutex_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::take_tasks() {
  // A claim keeps the round open, so `task_` and `count_` may be read only after one.
  for (int left = 0; (left = unclaimed_.fetch_sub(1)) > 0;) {
    try {
      (*task_)(count_ - left);
    } catch (...) {
      const Lock lock(failure_mutex_);
      failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) wake_all(unfinished_);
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
