#pragma once

#include <cstdint>
#include <optional>
#include <vector>

// What Linux says of this machine, from /proc. Elsewhere it all comes out empty.
namespace seeit {

// Both only rise.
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
  double cpu_seconds = 0;  // So far.
  std::uint64_t bytes = 0;
};
std::optional<ProcessUse> read_process(int id);

// The process that listens on a port, and all that it has started. Empty if we may not see it.
std::vector<int> processes_behind(int port);

}  // namespace seeit
