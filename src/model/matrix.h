#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "model/block_form.h"
#include "model/number_format.h"

namespace seeit {

// Matrices are packed in panels of 16 rows that lie side by side, column after column. A SIMD lane then
// owns one row and adds up its products in column order, however many tokens or threads share the work.
// That is why the same tokens always give the same scores.
constexpr int kPanelRows = 16;

constexpr int divide_up(int value, int step) {
  return (value + step - 1) / step;
}
constexpr int round_up(int value, int step) {
  return divide_up(value, step) * step;
}

// A rounded panel is a row of runs. A run is one block, or the eight that share a nested scale, and holds:
//   - each row's 16-bit scale, then its offset;
//   - if it is nested, the steps of each block and group: each row's for the scale, then for the offset;
//   - each block's codes.
// The kernel multiplies two columns at a time, so 8-bit codes lie as [pair of columns][row][2]. Narrower ones
// are raised to start at 0, and each of those [row][2] places strings its 16 codes through 16-bit words.
struct RunLayout {
  BlockForm form;

  constexpr int blocks() const { return form.nested() ? kNestedBlocks : 1; }
  constexpr int raised_by() const { return form.bits == 8 || form.offsets ? 0 : 1 << (form.bits - 1); }
  constexpr int factors() const { return form.offsets ? 2 : 1; }

  // The *_at() functions give bytes from the start of the run. `factor` is 0 for the scale, and 1 for the
  // offset.
  constexpr int factor_at(int factor) const { return factor * kPanelRows * 2; }
  constexpr int steps_at(int block, int group, int factor) const {
    return factor_at(factors()) + ((block * form.groups + group) * factors() + factor) * kPanelRows;
  }
  constexpr int codes_at(int block) const {
    return steps_at(form.nested() ? kNestedBlocks : 0, 0, 0) +
           block * kPanelRows * kBlockColumns * form.bits / 8;
  }
  constexpr int bytes() const { return codes_at(blocks()); }
};

// A matrix is a view of packed weights. Row r holds the weights of output r.
struct Matrix {
  NumberFormat format = NumberFormat::kF32;
  BlockForm form;  // Used only if the format is kBlocks.
  int rows = 0;
  int columns = 0;
  const std::byte* data = nullptr;

  bool is_rounded() const { return format == NumberFormat::kBlocks; }
  int panels() const { return divide_up(rows, kPanelRows); }
  int blocks() const { return divide_up(columns, kBlockColumns); }
  std::size_t panel_bytes() const {
    if (!is_rounded()) return bytes_per_float(format) * kPanelRows * columns;
    const RunLayout run{form};
    return static_cast<std::size_t>(run.bytes()) * divide_up(blocks(), run.blocks());
  }
  std::size_t bytes() const { return panel_bytes() * panels(); }
};

// Both pack whole rows of `matrix`, starting at a panel's first row, into `out`, which must hold zeros.
void pack_rows(const Matrix& matrix, std::span<const float> rows, std::byte* out);
void pack_rows(const Matrix& matrix, std::span<const CodedBlock> rows, std::byte* out);

}  // namespace seeit
