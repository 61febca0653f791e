#pragma once

#include <cstddef>
#include <cstdint>

namespace seeit {

// kInt8 means 8-bit weights and a 16-bit KV cache. kFull means the weights as stored and a 32-bit cache.
enum class Precision : std::uint8_t { kInt8, kFull };

// Weights are held in one of these formats. Only packed matrices use kInt8.
enum class NumberFormat : std::uint8_t { kF32, kF16, kBF16, kInt8 };

constexpr std::size_t bytes_per_number(NumberFormat format) {
  if (format == NumberFormat::kInt8) return 1;
  return format == NumberFormat::kF32 ? 4 : 2;
}

}  // namespace seeit
