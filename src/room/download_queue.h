#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "support/runner.h"

namespace seeit {

// Lets a room download one model a few viewers at a time. Sixty at once would fill the Wi-Fi's buffers, hold
// up the talk's own events, and all finish last.
class DownloadQueue {
 public:
  static constexpr int kAtOnce = 2;
  // A viewer that has not asked for this long has left.
  static constexpr std::chrono::seconds kPatience{20};

  struct Wait {
    int ahead = 0;
    std::optional<int>
        seconds;  // Until this viewer has it all. It is an estimate, and needs some parts sent.
  };

  explicit DownloadQueue(std::uint64_t model_bytes) : model_bytes_(model_bytes) {}

  // A viewer asks for a part. This gives nothing if they may have it now.
  std::optional<Wait> ask(const std::string& viewer, std::uint64_t bytes, bool is_last,
                          Clock::time_point now);
  int waiting(Clock::time_point now);
  int finished() const { return finished_; }

 private:
  struct Place {
    std::string viewer;
    Clock::time_point seen;
    std::uint64_t sent = 0;
  };

  void forget_the_old(Clock::time_point now);

  std::uint64_t model_bytes_;
  std::deque<Place> line_;
  std::deque<std::pair<Clock::time_point, std::uint64_t>> lately_sent_;
  int finished_ = 0;
};

}  // namespace seeit
