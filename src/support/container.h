#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace seeit {

// What Linux's control groups, of either version, leave this process. Docker, Kubernetes, Slurm and
// systemd all set their limits there. An unset figure has no limit.
struct ContainerLimits {
  std::optional<int> cores;
  std::optional<std::uint64_t> free_bytes;
};

ContainerLimits container_limits(const std::filesystem::path& root = "/");

}  // namespace seeit
