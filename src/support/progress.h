#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace seeit {

// How slow work, such as loading a model, keeps the user informed. Either call may throw to abandon the work.
struct Progress {
  enum class Step : std::uint8_t { kDownloading, kReading, kPacking, kWarmingUp, kStarting };

  // `done` and `total` count bytes; a total of 0 means that there is nothing to count.
  std::function<void(Step, const std::string& what, std::uint64_t done, std::uint64_t total)> report =
      [](Step, const std::string&, std::uint64_t, std::uint64_t) {};
  std::function<void(const std::string&)> notice = [](const std::string&) {};
};

}  // namespace seeit
