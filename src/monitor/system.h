#pragma once

#include <cstdint>
#include <optional>
#include <vector>

// Reading this machine's load from Linux's /proc. On other systems every result is empty.
namespace seeit {

// A core's times count up from the start of the machine.
struct CoreTimes {
  std::uint64_t busy = 0;
  std::uint64_t all = 0;
};
std::vector<CoreTimes> read_cores();

struct Memory {
  std::uint64_t used = 0;
  std::uint64_t total = 0;
};
Memory read_memory_use();

struct ProcessUse {
  double cpu_seconds = 0;  // Since the start of the process.
  std::uint64_t bytes = 0;
};
std::optional<ProcessUse> read_process(int id);

// Finds the process that listens on a port, and all that it has started. Gives none if we may not see it.
std::vector<int> processes_behind(int port);

}  // namespace seeit
