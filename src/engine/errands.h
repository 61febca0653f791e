#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "engine/complete.h"

namespace seeit {

// Background work that needs the model, done one task after another on a thread of its own.
class Errands {
 public:
  explicit Errands(Engine& engine) : engine_(engine) {}
  ~Errands();

  // A task must not throw.
  void post(std::function<void()> task);
  // Forgets the waiting tasks, and makes run() give nothing for the rest of the running one.
  void cancel();

  // For a task to call. It waits until no watched answer needs the model.
  std::optional<Completion> run(Request request, std::function<void(const Prefill&)> on_prefill = {});

 private:
  void work();

  Engine& engine_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  std::shared_ptr<Control> control_;
  bool cancelled_ = false;
  bool closing_ = false;
  std::thread thread_{[this] { work(); }};
};

}  // namespace seeit
