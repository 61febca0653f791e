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

// With a heap for each thread, as glibc has by default, what one request frees is of no use to the next, and
// a client's long prompts grow the process without end. Call this before any thread starts.
void use_one_heap();

// The number that follows `label` in a file such as /proc/meminfo, or its first word if there is no label.
std::optional<std::uint64_t> read_system_number(const std::filesystem::path& path,
                                                std::string_view label = {});

// Writes a size for people, such as "269 MB" or "1.5 GB".
std::string format_bytes(std::uint64_t bytes);

}  // namespace seeit
