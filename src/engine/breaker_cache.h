#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sampling/stage.h"
#include "support/mutex.h"
#include "text/tokenizer.h"

namespace seeit {

// Turns DRY's breakers from texts into tokens. That reads the whole vocabulary, so the last result is kept.
class BreakerCache {
 public:
  // Gives null while DRY is off. Every call must pass the same tokenizer.
  std::shared_ptr<const Breakers> get(const Dials& dials, const Vocabulary& tokenizer);

 private:
  Mutex mutex_;
  std::vector<std::string> texts_ GUARDED_BY(mutex_);
  std::shared_ptr<const Breakers> breakers_ GUARDED_BY(mutex_);
};

}  // namespace seeit
