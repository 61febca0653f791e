#include "engine/builtin/pacer.h"

#include <utility>

namespace seeit {

void Pacer::set_pace(Pace pace) {
  const Lock lock(mutex_);
  if (!pace.paused) steps_ = 0;
  pace_ = pace;
}

void Pacer::step() {
  const Lock lock(mutex_);
  pace_.paused = true;
  ++steps_;
}

Clock::time_point Pacer::poll(Clock::time_point now) {
  const Lock lock(mutex_);
  Clock::time_point due = now;
  if (pace_.paused) {
    if (steps_ == 0) due = Clock::time_point::max();
  } else if (last_token_) {
    due = *last_token_ + pace_.delay;
  }
  if (due > now) {
    stop_the_watch(now);
  } else if (!running_since_) {
    running_since_ = now;
  }
  return due;
}

double Pacer::so_far(Clock::time_point now) {
  const Lock lock(mutex_);
  return std::chrono::duration<double, std::milli>(elapsed_ + (now - running_since_.value_or(now))).count();
}

double Pacer::lap(Clock::time_point now) {
  const Lock lock(mutex_);
  stop_the_watch(now);
  running_since_ = last_token_ = now;
  if (steps_ > 0) --steps_;
  return std::chrono::duration<double, std::milli>(std::exchange(elapsed_, {})).count();
}

void Pacer::stop_the_watch(Clock::time_point now) {
  if (running_since_) elapsed_ += now - *running_since_;
  running_since_.reset();
}

}  // namespace seeit
