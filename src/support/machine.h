#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace seeit {

// These two respect a container's limits.
int available_cores();
std::uint64_t available_memory();

// The number that follows `label` in a file such as /proc/meminfo, or its first word if there is no label.
std::optional<std::uint64_t> read_system_number(const std::filesystem::path& path,
                                                std::string_view label = {});

// Writes a size for people, such as "269 MB" or "1.5 GB".
std::string format_bytes(std::uint64_t bytes);

}  // namespace seeit
