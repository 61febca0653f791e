#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace seeit {

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): the language
// chooses these names.

template <class T>
struct TaskResult {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
  T take() { return *std::move(value); }
};

template <>
struct TaskResult<void> {
  void return_void() {}
  void take() {}
};

// The result of a function that may wait for the model without holding up a thread:
//
//   Task<double> logprob(Engine& engine, Reading reading) {
//     co_return logprob_of((co_await read(engine, reading)).tokens);
//   }
//
// A task runs inside a Job, starts at once, and must be awaited before the next one starts. Destroying a task
// abandons its work.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskResult<T> {
    // No coroutine is returned to jump to, since WebAssembly may lack tail calls.
    struct ResumeCaller : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> finished) noexcept {
        if (const std::coroutine_handle<> next = finished.promise().caller) next.resume();
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { failure = std::current_exception(); }

    std::coroutine_handle<> caller;
    std::exception_ptr failure;
  };

  Task(Task&& other) noexcept : coroutine_(std::exchange(other.coroutine_, nullptr)) {}
  ~Task() {
    if (coroutine_) coroutine_.destroy();
  }

  bool await_ready() const { return coroutine_.done(); }
  void await_suspend(std::coroutine_handle<> caller) { coroutine_.promise().caller = caller; }
  T await_resume() {
    if (const std::exception_ptr& failure = coroutine_.promise().failure) std::rethrow_exception(failure);
    return coroutine_.promise().take();
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> coroutine) : coroutine_(coroutine) {}

  std::coroutine_handle<promise_type> coroutine_;
};

// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace seeit
