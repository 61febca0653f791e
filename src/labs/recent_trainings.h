#pragma once

#include <list>
#include <mutex>

#include "labs/training_run.h"

namespace seeit {

// Keeps the last few trainings, so that a page can ask for one moment after another. Work stops when the
// asking does, and a reload or a second tab finds the same run. Any thread may call it.
class RecentTrainings {
 public:
  template <class Use>
  auto with(const training::Plan& plan, const Use& use) {
    constexpr std::size_t kKept = 2;
    const std::scoped_lock lock(mutex_);
    const auto known =
        std::ranges::find_if(runs_, [&](TrainingRun& run) { return run.trainer().plan() == plan; });
    if (known != runs_.end()) {
      runs_.splice(runs_.begin(), runs_, known);
    } else {
      runs_.emplace_front(plan);
      if (runs_.size() > kKept) runs_.pop_back();
    }
    return use(runs_.front());
  }

 private:
  std::mutex mutex_;
  std::list<TrainingRun> runs_;  // The one used last comes first.
};

}  // namespace seeit
