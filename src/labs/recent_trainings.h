#pragma once

#include "labs/training_run.h"
#include "support/recent.h"

namespace seeit {

// Keeps the last few trainings, so that a page can ask for one moment after another. Work stops when the
// asking does, and a reload or a second tab finds the same run. Any thread may call it.
class RecentTrainings {
 public:
  template <class Use>
  auto with(const training::Plan& plan, const Use& use) {
    const Lock lock(mutex_);
    return use(*runs_.find_or_add(plan, [&] { return std::make_shared<TrainingRun>(plan); }));
  }

 private:
  Mutex mutex_;  // A training uses every core, so one runs at a time.
  Recent<training::Plan, TrainingRun> runs_{2};
};

}  // namespace seeit
