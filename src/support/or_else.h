#pragma once

#include "support/task.h"

namespace seeit {

// Awaits a task. If the task fails, the result is what `fallback` makes of the failure. Use this in place of
// a try block around co_await, which Emscripten 4.0.9 can miscompile so that the exception escapes.
template <class T, class Fallback>
class OrElse {
 public:
  OrElse(Task<T> task, Fallback fallback) : task_(std::move(task)), fallback_(std::move(fallback)) {}

  bool await_ready() const { return task_.await_ready(); }
  void await_suspend(std::coroutine_handle<> caller) { task_.await_suspend(caller); }
  [[gnu::noinline]] T await_resume() {
    try {
      return task_.await_resume();
    } catch (const std::exception& failure) {
      return fallback_(failure);
    }
  }

 private:
  Task<T> task_;
  Fallback fallback_;
};

}  // namespace seeit
