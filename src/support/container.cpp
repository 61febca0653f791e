#include "support/container.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "support/machine.h"

namespace seeit {
namespace {

namespace fs = std::filesystem;

template <class Number>
void lower(std::optional<Number>& limit, Number value) {
  limit = std::min(limit.value_or(value), value);
}

// Part of a core is left unused: a thread that is throttled in mid-pass holds up the others.
void read_cores(const fs::path& group, ContainerLimits& limits) {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) lower(limits.cores, static_cast<int>(std::max(quota / period, 1L)));
}

// Cached files do not count as used, since the system gives them up when asked.
void read_memory(const fs::path& group, ContainerLimits& limits) {
  for (const auto& [file, label] :
       {std::pair("memory.max", "anon"), {"memory.limit_in_bytes", "total_rss"}}) {
    if (const auto limit = read_system_number(group / file)) {
      const std::uint64_t used = read_system_number(group / "memory.stat", label).value_or(0);
      lower(limits.free_bytes, *limit - std::min(*limit, used));
    }
  }
}

}  // namespace

ContainerLimits container_limits(const fs::path& root) {
  ContainerLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    // The limits of every group above it hold too.
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      const fs::path folder = root / "sys/fs/cgroup" / controllers / group;
      read_cores(folder, limits);
      read_memory(folder, limits);
      if (group.empty()) break;
    }
  }
  return limits;
}

}  // namespace seeit
