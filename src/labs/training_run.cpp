#include "labs/training_run.h"

#include "support/error.h"
#include "support/machine.h"

namespace seeit {

TrainingRun::TrainingRun(training::Plan plan) : trainer_(std::move(plan), available_cores()) {
  take_note();
}

void TrainingRun::take_note() {
  constexpr int kKeepEvery = 50;
  constexpr int kMeasureEvery = 10;
  const int step = trainer_.now.step;
  if (step % kKeepEvery == 0) kept_.try_emplace(step, trainer_.now);
  const bool is_new = losses_.empty() || step > losses_.back().step;
  if (is_new && (step % kMeasureEvery == 0 || step == trainer_.plan().steps + 1))
    losses_.push_back({step, trainer_.loss_on(&training::Passages::seen),
                       trainer_.loss_on(&training::Passages::held_back)});
}

Task<> TrainingRun::wind_to(int step) {
  if (step < 0 || step > trainer_.last_step())
    throw Error("This training has steps 0 to {}, so no step {}.", trainer_.last_step(), step);
  const training::State& nearest = std::prev(kept_.upper_bound(step))->second;
  if (trainer_.now.step > step || trainer_.now.step < nearest.step) trainer_.now = nearest;
  while (trainer_.now.step < step) {
    Job::report(1.0 * trainer_.now.step / step);
    co_await Job::give_way();
    trainer_.take_step();
    take_note();
  }
}

}  // namespace seeit
