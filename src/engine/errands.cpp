#include "engine/errands.h"

namespace seeit {

Errands::~Errands() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  cancel();
  changed_.notify_all();
  thread_.join();
}

void Errands::post(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_all();
}

void Errands::cancel() {
  const std::scoped_lock lock(mutex_);
  tasks_.clear();
  cancelled_ = true;
  if (control_) control_->stop();
}

std::optional<Completion> Errands::run(Request request, std::function<void(const Prefill&)> on_prefill) {
  request.background = true;
  auto [listener, future] = collect();
  if (on_prefill) listener.on_prefill = std::move(on_prefill);
  std::unique_lock lock(mutex_);
  if (cancelled_) return std::nullopt;
  control_ = engine_.generate(std::move(request), std::move(listener));
  lock.unlock();
  future.wait();
  lock.lock();
  control_.reset();
  return cancelled_ ? std::nullopt : std::optional(future.get());
}

void Errands::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
    if (closing_) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    cancelled_ = false;
    lock.unlock();
    task();
    lock.lock();
  }
}

}  // namespace seeit
