#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sampling/stage.h"
#include "support/recent.h"
#include "text/tokenizer.h"

namespace seeit {

// Turns DRY's breakers from texts into tokens. That reads the whole vocabulary, so the last result is kept.
class BreakerCache {
 public:
  // Gives null while DRY is off. Every call must pass the same tokenizer.
  std::shared_ptr<const Breakers> get(const Dials& dials, const Vocabulary& tokenizer);

 private:
  Recent<std::vector<std::string>, const Breakers> by_texts_{1};
};

}  // namespace seeit
