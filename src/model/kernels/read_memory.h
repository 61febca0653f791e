#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace seeit {

// Adds up `memory` as 64-bit words, as fast as it can be read. It is the yardstick for decoding,
// which reads every weight once for each token.
std::uint64_t read_memory(std::span<const std::byte> memory);

}  // namespace seeit
