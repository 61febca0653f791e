#pragma once

#include <map>

#include "support/runner.h"
#include "training/trainer.h"

namespace seeit {

struct LossPoint {
  int step = 0;
  double seen = 0;
  double held_back = 0;
};

// One training that can be wound to any step. It is the same every time, so an earlier moment is made again
// from the nearest one that was kept.
class TrainingRun {
 public:
  static constexpr int kMaxSteps = 1000;

  explicit TrainingRun(training::Plan plan);

  // Stops short if the deadline comes first, but always gets further than it has been.
  void wind_to(int step, Clock::time_point deadline = Clock::time_point::max());

  training::Trainer& trainer() { return trainer_; }
  // They go as far as the run has ever been.
  const std::vector<LossPoint>& losses() const { return losses_; }

 private:
  void take_note();

  training::Trainer trainer_;
  std::map<int, training::State> kept_;
  std::vector<LossPoint> losses_;
};

}  // namespace seeit
