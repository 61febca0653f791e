#include "training/kernels.h"

#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "training/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "support/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

using training::Grid;

// Odds below this are as good as 0, and smaller ones would be denormal numbers, which are slow.
constexpr float kLeastExponent = -40;

// A tile of the sum stays in registers while the whole inner dimension goes by.
template <int Rows, std::size_t Vectors, bool Whole>
HWY_INLINE void add_tile(const Grid& left, const Grid& right, const Grid& sum, int row,
                         const std::array<Part<Whole>, Vectors>& parts) {
  std::array<std::array<FloatVector, Vectors>, Rows> tile;
  for (int r = 0; r < Rows; ++r) {
    for (std::size_t v = 0; v < Vectors; ++v) tile[r][v] = parts[v].load(&sum(row + r, 0));
  }
  for (int inner = 0; inner < left.columns; ++inner) {
    std::array<FloatVector, Vectors> across;
    for (std::size_t v = 0; v < Vectors; ++v) across[v] = parts[v].load(right.data + inner * right.row_step);
    for (int r = 0; r < Rows; ++r) {
      const FloatVector down = all(left(row + r, inner));
      for (std::size_t v = 0; v < Vectors; ++v) tile[r][v] = hn::MulAdd(down, across[v], tile[r][v]);
    }
  }
  for (int r = 0; r < Rows; ++r) {
    for (std::size_t v = 0; v < Vectors; ++v) parts[v].store(tile[r][v], &sum(row + r, 0));
  }
}

template <class Parts>
HWY_INLINE void add_columns(const Grid& left, const Grid& right, const Grid& sum, const Parts& parts) {
  int row = 0;
  // Six rows fill AVX2's registers. Fours then finish the usual sizes evenly.
  for (; row + 6 <= sum.rows && sum.rows - row != 8; row += 6) add_tile<6>(left, right, sum, row, parts);
  for (; row + 4 <= sum.rows; row += 4) add_tile<4>(left, right, sum, row, parts);
  for (; row < sum.rows; ++row) add_tile<1>(left, right, sum, row, parts);
}

void add_product(Grid left, Grid right, Grid sum) {
  const std::size_t lanes = hn::Lanes(kWide);
  const std::size_t columns = sum.columns;
  std::size_t at = 0;
  for (; at + 2 * lanes <= columns; at += 2 * lanes)
    add_columns(left, right, sum, std::array{Part<true>{at, lanes}, Part<true>{at + lanes, lanes}});
  for (; at < columns; at += lanes)
    add_columns(left, right, sum, std::array{Part<false>{at, std::min(lanes, columns - at)}});
}

void softmax(float* scores, std::size_t size) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  auto highest = all(kLowest);
  for_each_vector(size, [&](auto part) HWY_ATTR { highest = hn::Max(highest, part.load(scores, kLowest)); });
  highest = hn::MaxOfLanes(kWide, highest);
  auto total = all(0);
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto weight =
        hn::Exp(kWide, hn::Max(hn::Sub(part.load(scores, kLowest), highest), all(kLeastExponent)));
    total = hn::Add(total, weight);
    part.store(weight, scores);
  });
  const auto scale = all(1 / hn::ReduceSum(kWide, total));
  for_each_vector(size, [&](auto part) HWY_ATTR { part.store(hn::Mul(part.load(scores), scale), scores); });
}

void sigmoid(const float* in, std::size_t size, float* out) {
  for_each_vector(size, [&](auto part) HWY_ATTR {
    const auto exponent = hn::Clamp(hn::Neg(part.load(in)), all(kLeastExponent), all(-kLeastExponent));
    part.store(hn::Div(all(1), hn::Add(all(1), hn::Exp(kWide, exponent))), out);
  });
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(add_product);
HWY_EXPORT(softmax);
HWY_EXPORT(sigmoid);

void training::add_product(Grid left, Grid right, Grid sum) {
  // The kernel reads the right factor a row at a time, so a transposed one is laid out afresh.
  thread_local std::vector<float> laid_out;
  if (right.column_step != 1) {
    laid_out.resize(static_cast<std::size_t>(right.rows) * right.columns);
    const Grid copy{laid_out.data(), right.rows, right.columns};
    constexpr int kColumnsAtOnce = 16;  // Sixteen floats share a cache line.
    for (int first = 0; first < right.columns; first += kColumnsAtOnce) {
      const int end = std::min(first + kColumnsAtOnce, right.columns);
      for (int row = 0; row < right.rows; ++row) {
        for (int column = first; column < end; ++column) copy(row, column) = right(row, column);
      }
    }
    right = copy;
  }
  HWY_DYNAMIC_DISPATCH(add_product)(left, right, sum);
}

void training::softmax(std::span<float> scores) {
  HWY_DYNAMIC_DISPATCH(softmax)(scores.data(), scores.size());
}

void training::sigmoid(std::span<const float> in, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(sigmoid)(in.data(), in.size(), out.data());
}

}  // namespace seeit
#endif
