#pragma once

#include <map>

#include "support/job.h"
#include "training/trainer.h"

namespace seeit {

struct LossPoint {
  int step = 0;
  double seen = 0;
  double held_back = 0;
};

// One training that can be wound to any step. A plan trains the same way every time, so an earlier moment is
// made again from the nearest one that was kept.
class TrainingRun {
 public:
  static constexpr int kMaxSteps = 1000;

  explicit TrainingRun(training::Plan plan);

  // A job that is stopped on the way leaves the run at a whole step.
  Task<> wind_to(int step);

  training::Trainer& trainer() { return trainer_; }
  // The losses go as far as the run has ever been.
  const std::vector<LossPoint>& losses() const { return losses_; }

 private:
  void take_note();

  training::Trainer trainer_;
  std::map<int, training::State> kept_;
  std::vector<LossPoint> losses_;
};

}  // namespace seeit
