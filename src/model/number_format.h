#pragma once

#include <cstddef>
#include <cstdint>

namespace seeit {

// 8-bit weights with a 16-bit KV cache, or the weights as stored with a 32-bit one.
enum class Precision : std::uint8_t { kInt8, kFull };

// How weights are held. Only packed matrices use kInt8.
enum class NumberFormat : std::uint8_t { kF32, kF16, kBF16, kInt8 };

constexpr std::size_t bytes_per_number(NumberFormat format) {
  if (format == NumberFormat::kInt8) return 1;
  return format == NumberFormat::kF32 ? 4 : 2;
}

}  // namespace seeit
