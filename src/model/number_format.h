#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace seeit {

// kInt8 and kInt4 round the weights that a file holds as floats, and the other two leave them as they are.
// Weights that the file has rounded already are never rounded again. Only kFull has a 32-bit KV cache.
enum class Precision : std::uint8_t { kInt8, kInt4, kStored, kFull };
constexpr std::array kPrecisionNames = {"int8", "int4", "stored", "full"};

// Weights are held in one of these formats. block_form.h describes kBlocks.
enum class NumberFormat : std::uint8_t { kF32, kF16, kBF16, kBlocks };

constexpr std::size_t bytes_per_float(NumberFormat format) {
  return format == NumberFormat::kF32 ? 4 : 2;
}

}  // namespace seeit
