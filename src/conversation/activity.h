#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "support/mutex.h"

namespace seeit {

// Milliseconds since 1970.
std::int64_t now_ms();

// When the model was reading a prompt, answering or taking notes, for the monitor's time axis.
// Any thread may call it.
class Activity {
 public:
  struct Stretch {
    int job = 0;
    std::string kind;
    std::int64_t begin_ms = 0;
    std::optional<std::int64_t> end_ms;
  };

  // Ends what `job` was doing, and begins `kind` unless that is empty.
  void mark(int job, std::string_view kind);
  void end_all();
  std::vector<Stretch> since(std::int64_t time_ms) const;

 private:
  mutable Mutex mutex_;
  std::deque<Stretch> stretches_ GUARDED_BY(mutex_);
};

}  // namespace seeit
