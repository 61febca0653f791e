// Full-precision matrices and attention share this inner loop. It is compiled once for each Highway target.
#if defined(SEEIT_PANEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SEEIT_PANEL_INL_H
#undef SEEIT_PANEL_INL_H
#else
#define SEEIT_PANEL_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <type_traits>

#include "model/matrix.h"

#define SEEIT_UNROLL _Pragma("GCC unroll 16")
#define SEEIT_NO_UNROLL _Pragma("GCC unroll 1")

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kPanelRows>;
constexpr Floats kFloats;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
constexpr int kVectors = kPanelRows / kLanes;  // The vectors in one column of a panel.
// As many inputs go through a panel together as there are registers for their sums.
constexpr int kMaxTile = (HWY_ARCH_ARM_A64 ? 24 : 12) / kVectors;

template <class Stored>
HWY_INLINE hn::Vec<Floats> load_as_floats(const Stored* from) {
  if constexpr (std::is_same_v<Stored, float>) {
    return hn::LoadU(kFloats, from);
  } else if constexpr (std::is_integral_v<Stored>) {
    const hn::RebindToSigned<Floats> integers;
    return hn::ConvertTo(kFloats, hn::PromoteTo(integers, hn::LoadU(hn::Rebind<Stored, Floats>(), from)));
  } else {
    return hn::PromoteTo(kFloats, hn::LoadU(hn::Rebind<Stored, Floats>(), from));
  }
}

// For each of `Tile` inputs: sums[row] += input[column] * panel[column][row], column by column.
// Meanwhile it asks memory for as many bytes at `upcoming` as it reads.
template <int Tile, class Stored>
HWY_INLINE void multiply_panel(const Stored* panel, int columns, const float* inputs,
                               std::size_t input_stride, float* sums, std::size_t sum_stride,
                               const Stored* upcoming) {
  hn::Vec<Floats> total[Tile][kVectors];
  SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) total[t][v] =
        hn::LoadU(kFloats, sums + t * sum_stride + v * kLanes);
  }
  for (int column = 0; column < columns; ++column, panel += kPanelRows, upcoming += kPanelRows) {
    hwy::Prefetch(upcoming);
    hn::Vec<Floats> weights[kVectors];
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) weights[v] = load_as_floats(panel + v * kLanes);
    SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
      const auto input = hn::Set(kFloats, inputs[t * input_stride + column]);
      SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) total[t][v] =
          hn::MulAdd(weights[v], input, total[t][v]);
    }
  }
  SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v)
        hn::StoreU(total[t][v], kFloats, sums + t * sum_stride + v * kLanes);
  }
}

// Calls work.template run<size>(first) on tiles that together cover `count` inputs.
template <int Tile = kMaxTile, class Work>
HWY_INLINE void for_each_tile(int count, const Work& work, int first = 0) {
  for (; count - first >= Tile; first += Tile) work.template run<Tile>(first);
  if constexpr (Tile > 1) for_each_tile<(Tile > 6 ? Tile - 2 : Tile - 1)>(count, work, first);
}

}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
