#include "model/matrix.h"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>

namespace seeit {
namespace {

template <class Stored>
void pack_exact(std::span<const float> row, int lane, std::byte* panel) {
  auto* out = reinterpret_cast<Stored*>(panel) + lane;
  for (std::size_t i = 0; i < row.size(); ++i) out[i * kPanelRows] = hwy::ConvertScalarTo<Stored>(row[i]);
}

void pack_int8(std::span<const float> row, int lane, std::byte* panel) {
  for (auto* block = reinterpret_cast<Int8Block*>(panel); !row.empty(); ++block) {
    const auto weights = row.first(std::min<std::size_t>(row.size(), kBlockColumns));
    row = row.subspan(weights.size());
    float largest = 0;
    for (const float weight : weights) largest = std::max(largest, std::abs(weight));
    if (largest < 1e-30F) continue;

    // The scale is rounded up to bfloat16, so that the largest weight still fits.
    const std::uint32_t scale_bits = (hwy::BitCastScalar<std::uint32_t>(largest / 127) + 0xFFFF) >> 16;
    block->scales[lane] = static_cast<std::uint16_t>(scale_bits);
    const float per_step = 1 / hwy::BitCastScalar<float>(scale_bits << 16);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const float steps = weights[i] * per_step;
      block->pairs[i / 2][lane][i % 2] = static_cast<std::int8_t>(steps + std::copysign(0.5F, steps));
    }
  }
}

}  // namespace

void pack_rows(const Matrix& matrix, std::span<const float> rows, std::byte* out) {
  auto* pack = pack_int8;
  if (matrix.format == NumberFormat::kF32) pack = pack_exact<float>;
  if (matrix.format == NumberFormat::kF16) pack = pack_exact<hwy::float16_t>;
  if (matrix.format == NumberFormat::kBF16) pack = pack_exact<hwy::bfloat16_t>;
  const std::size_t columns = matrix.columns;
  for (std::size_t row = 0; row < rows.size() / columns; ++row) {
    pack(rows.subspan(row * columns, columns), static_cast<int>(row % kPanelRows),
         out + row / kPanelRows * matrix.panel_bytes());
  }
}

}  // namespace seeit
