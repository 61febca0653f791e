#pragma once

#include <cstdint>
#include <string>

namespace seeit {

// Both respect a container's limits.
int available_cores();
std::uint64_t available_memory();

// "269 MB", "1.5 GB".
std::string format_bytes(std::uint64_t bytes);

}  // namespace seeit
