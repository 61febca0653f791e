#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "model/number_format.h"

namespace seeit {

// Matrices are packed in panels of 16 rows that lie side by side, column after column. A SIMD lane then
// owns one row and adds up its products in column order, however many tokens or threads share the work.
// That is why the same tokens always give the same scores.
constexpr int kPanelRows = 16;
constexpr int kBlockColumns = 32;

constexpr int divide_up(int value, int step) {
  return (value + step - 1) / step;
}
constexpr int round_up(int value, int step) {
  return divide_up(value, step) * step;
}

// A block is 32 columns of an 8-bit panel. Each weight is its row's scale times an integer from -127 to 127.
struct Int8Block {
  std::uint16_t scales[kPanelRows];  // These are the bits of bfloat16 numbers.
  std::int8_t pairs[kBlockColumns / 2][kPanelRows][2];
};

// A matrix is a view of packed weights. Row r holds the weights of output r.
struct Matrix {
  NumberFormat format = NumberFormat::kF32;
  int rows = 0;
  int columns = 0;
  const std::byte* data = nullptr;

  int panels() const { return divide_up(rows, kPanelRows); }
  std::size_t panel_bytes() const {
    if (format == NumberFormat::kInt8) return sizeof(Int8Block) * divide_up(columns, kBlockColumns);
    return bytes_per_number(format) * kPanelRows * columns;
  }
  std::size_t bytes() const { return panel_bytes() * panels(); }
};

// Packs whole rows of `matrix`, starting at a panel's first row, into `out`, which must hold zeros.
void pack_rows(const Matrix& matrix, std::span<const float> rows, std::byte* out);

}  // namespace seeit
