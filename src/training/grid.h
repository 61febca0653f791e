#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace seeit::training {

// A grid is a view of some numbers as rows and columns. Turning or cutting it copies nothing.
struct Grid {
  float* data = nullptr;
  int rows = 0;
  int columns = 0;
  std::ptrdiff_t row_step = columns;
  std::ptrdiff_t column_step = 1;

  float& operator()(int row, int column) const { return data[row * row_step + column * column_step]; }
  Grid transposed() const { return {data, columns, rows, column_step, row_step}; }
  Grid block(int first_row, int row_count, int first_column, int column_count) const {
    return {&(*this)(first_row, first_column), row_count, column_count, row_step, column_step};
  }
  // Do not call row() on a transposed grid.
  std::span<float> row(int index) const { return {&(*this)(index, 0), static_cast<std::size_t>(columns)}; }
  // Call all() only on a whole grid, not on a block of one.
  std::span<float> all() const { return {data, static_cast<std::size_t>(rows) * columns}; }
};

// Hands out grids of zeros, and keeps their memory for the next pass.
class Workspace {
 public:
  Grid zeros(int rows, int columns) {
    if (used_ == buffers_.size()) buffers_.emplace_back();
    std::vector<float>& buffer = buffers_[used_++];
    buffer.clear();
    buffer.resize(static_cast<std::size_t>(rows) * columns);
    return {buffer.data(), rows, columns};
  }
  Grid copy(Grid whole) {
    const Grid made = zeros(whole.rows, whole.columns);
    std::ranges::copy(whole.all(), made.data);
    return made;
  }
  void start_again() { used_ = 0; }

 private:
  std::vector<std::vector<float>> buffers_;
  std::size_t used_ = 0;
};

}  // namespace seeit::training
