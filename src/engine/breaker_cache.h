#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "sampling/stage.h"
#include "text/tokenizer.h"

namespace seeit {

// Turns DRY's breakers from texts into tokens. That reads the whole vocabulary, so the last result is kept.
class BreakerCache {
 public:
  // Gives null while DRY is off. Every call must pass the same tokenizer.
  std::shared_ptr<const Breakers> get(const Dials& dials, const Vocabulary& tokenizer);

 private:
  std::mutex mutex_;
  std::vector<std::string> texts_;
  std::shared_ptr<const Breakers> breakers_;
};

}  // namespace seeit
