// Walks an array one SIMD vector at a time. Compiled once for each Highway target.
#if defined(SEEIT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SEEIT_LANES_INL_H
#undef SEEIT_LANES_INL_H
#else
#define SEEIT_LANES_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::ScalableTag<float>;
using FloatVector = hn::Vec<Wide>;
constexpr Wide kWide;

HWY_INLINE FloatVector all(float value) {
  return hn::Set(kWide, value);
}

// One vector's worth of an array, or what is left at its end.
template <bool Whole>
struct Part {
  std::size_t at;
  std::size_t count;

  // Lanes past the end hold `filler`.
  HWY_INLINE FloatVector load(const float* array, float filler = 0) const {
    if constexpr (Whole) return hn::LoadU(kWide, array + at);
    return hn::LoadNOr(all(filler), kWide, array + at, count);
  }

  template <class Vector, class Lane>
  HWY_INLINE void store(Vector vector, Lane* array) const {
    if constexpr (Whole) return hn::StoreU(vector, hn::DFromV<Vector>(), array + at);
    hn::StoreN(vector, hn::DFromV<Vector>(), array + at, count);
  }
};

template <class Visit>
HWY_INLINE void for_each_vector(std::size_t size, const Visit& visit) {
  const std::size_t lanes = hn::Lanes(kWide);
  std::size_t at = 0;
  for (; at + lanes <= size; at += lanes) visit(Part<true>{at, lanes});
  if (at < size) visit(Part<false>{at, size - at});
}

}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
