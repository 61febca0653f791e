#include "model/matrix.h"

#include <hwy/base.h>

#include <algorithm>
#include <cstring>

namespace seeit {
namespace {

template <class Stored>
void pack_exact(std::span<const float> row, int lane, std::byte* panel) {
  auto* out = reinterpret_cast<Stored*>(panel) + lane;
  for (std::size_t i = 0; i < row.size(); ++i) out[i * kPanelRows] = hwy::ConvertScalarTo<Stored>(row[i]);
}

void pack_codes(const RunLayout& layout, const CodedBlock& block, int lane, std::byte* out) {
  const int bits = layout.form.bits;
  if (bits == 8) {
    for (int i = 0; i < kBlockColumns; i += 2)
      std::memcpy(out + i * kPanelRows + 2 * lane, &block.codes[i], 2);
    return;
  }
  for (int half = 0; half < 2; ++half) {
    auto* word = reinterpret_cast<std::uint16_t*>(out) + 2 * lane + half;
    std::uint32_t waiting = 0;
    for (int i = half, filled = 0; i < kBlockColumns; i += 2) {
      waiting |= static_cast<std::uint32_t>(block.codes[i] + layout.raised_by()) << filled;
      filled += bits;
      if (filled < 16) continue;
      *word = static_cast<std::uint16_t>(waiting);
      word += 2 * kPanelRows;
      waiting >>= 16;
      filled -= 16;
    }
  }
}

void pack_block(const RunLayout& layout, const CodedBlock& block, int index, int lane, std::byte* panel) {
  std::byte* run = panel + static_cast<std::ptrdiff_t>(index / layout.blocks()) * layout.bytes();
  const int within = index % layout.blocks();
  for (int factor = 0; factor < layout.factors(); ++factor) {
    reinterpret_cast<std::uint16_t*>(run + layout.factor_at(factor))[lane] =
        factor == 0 ? block.scale : block.offset;
    const auto& steps = factor == 0 ? block.scale_steps : block.offset_steps;
    for (int group = 0; layout.form.nested() && group < layout.form.groups; ++group)
      run[layout.steps_at(within, group, factor) + lane] = static_cast<std::byte>(steps[group]);
  }
  pack_codes(layout, block, lane, run + layout.codes_at(within));
}

}  // namespace

void pack_rows(const Matrix& matrix, std::span<const float> rows, std::byte* out) {
  const std::size_t columns = matrix.columns;
  for (std::size_t index = 0; index < rows.size() / columns; ++index) {
    const auto row = rows.subspan(index * columns, columns);
    const auto lane = static_cast<int>(index % kPanelRows);
    std::byte* panel = out + index / kPanelRows * matrix.panel_bytes();
    if (matrix.format == NumberFormat::kF32) pack_exact<float>(row, lane, panel);
    if (matrix.format == NumberFormat::kF16) pack_exact<hwy::float16_t>(row, lane, panel);
    if (matrix.format == NumberFormat::kBF16) pack_exact<hwy::bfloat16_t>(row, lane, panel);
    for (int block = 0; matrix.is_rounded() && block < matrix.blocks(); ++block) {
      const int first = block * kBlockColumns;
      const auto weights = row.subspan(first, std::min(kBlockColumns, matrix.columns - first));
      pack_block({matrix.form}, round_block(matrix.form, weights), block, lane, panel);
    }
  }
}

void pack_rows(const Matrix& matrix, std::span<const CodedBlock> rows, std::byte* out) {
  const int blocks = matrix.blocks();
  for (int row = 0; row < std::ssize(rows) / blocks; ++row) {
    std::byte* panel = out + row / kPanelRows * matrix.panel_bytes();
    for (int block = 0; block < blocks; ++block)
      pack_block({matrix.form}, rows[row * blocks + block], block, row % kPanelRows, panel);
  }
}

}  // namespace seeit
