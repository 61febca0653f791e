#pragma once

#include <cstddef>
#include <cstdint>

namespace seeit {

// How weights are held. Only packed matrices use kInt8.
enum class NumberFormat : std::uint8_t { kF32, kF16, kBF16, kInt8 };

constexpr std::size_t bytes_per_number(NumberFormat format) {
  if (format == NumberFormat::kInt8) return 1;
  return format == NumberFormat::kF32 ? 4 : 2;
}

}  // namespace seeit
