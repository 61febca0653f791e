#include "model/kernels/delta_rule.h"

#include <algorithm>

#include "model/layer_shape.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/delta_rule.cpp"
#include <hwy/foreach_target.h>

#include "model/kernels/panel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

constexpr int kSideBySide = 2;  // Two vectors' sums hide the time that each addition takes.
constexpr int kMemoryColumns = kSideBySide * kLanes;

// A column of the memory depends on no other, so a few go through all the steps while they are in the cache.
// Each step also looks the next one's key up, which saves a walk through them.
void step_columns(std::span<const DeltaStep> steps, int key_size, int first, int count, float* memory,
                  std::ptrdiff_t start) {
  hn::Vec<Floats> recalled[kSideBySide] = {hn::Zero(kFloats), hn::Zero(kFloats)};
  float* const columns = memory + start;
  for (int i = 0; i < key_size; ++i) {
    hwy::Prefetch(columns + (key_size + i) * kMemoryStrip);
    hwy::Prefetch(columns + (key_size + i) * kMemoryStrip + kMemoryStrip / 2);
    SEEIT_UNROLL for (int v = 0; v < kSideBySide; ++v) recalled[v] =
        hn::MulAdd(hn::LoadU(kFloats, columns + i * kMemoryStrip + v * kLanes),
                   hn::Set(kFloats, steps[0].key[i]), recalled[v]);
  }
  for (const DeltaStep& step : steps) {
    const float* key = step.key;
    const float* query = step.query;
    const float* next_key = &step == &steps.back() ? key : (&step + 1)->key;
    const auto decay = hn::Set(kFloats, step.decay);
    hn::Vec<Floats> correction[kSideBySide];
    hn::Vec<Floats> output[kSideBySide];
    SEEIT_UNROLL for (int v = 0; v < kSideBySide; ++v) {
      const auto value = hn::LoadN(kFloats, step.value + first + std::min(count, v * kLanes),
                                   std::max(0, count - v * kLanes));
      correction[v] = hn::Mul(hn::NegMulAdd(decay, recalled[v], value), hn::Set(kFloats, step.strength));
      output[v] = recalled[v] = hn::Zero(kFloats);
    }
    for (int i = 0; i < key_size; ++i) {
      const auto key_i = hn::Set(kFloats, key[i]);
      const auto query_i = hn::Set(kFloats, query[i]);
      const auto next_key_i = hn::Set(kFloats, next_key[i]);
      SEEIT_UNROLL for (int v = 0; v < kSideBySide; ++v) {
        float* at = columns + i * kMemoryStrip + v * kLanes;
        const auto held = hn::MulAdd(key_i, correction[v], hn::Mul(hn::LoadU(kFloats, at), decay));
        hn::StoreU(held, kFloats, at);
        output[v] = hn::MulAdd(held, query_i, output[v]);
        recalled[v] = hn::MulAdd(held, next_key_i, recalled[v]);
      }
    }
    SEEIT_UNROLL for (int v = 0; v < kSideBySide; ++v) {
      if (count > v * kLanes)
        hn::StoreN(output[v], kFloats, step.output + first + v * kLanes, count - v * kLanes);
    }
    for (int i = 0; step.copy != nullptr && i < key_size; ++i)
      std::copy_n(columns + i * kMemoryStrip, kMemoryColumns, step.copy + start + i * kMemoryStrip);
  }
}

void take_delta_steps(std::span<const DeltaStep> steps, int key_size, int value_size, float* memory) {
  for (int first = 0; first < value_size; first += kMemoryColumns) {
    const int start = first / kMemoryStrip * key_size * kMemoryStrip + first % kMemoryStrip;
    step_columns(steps, key_size, first, std::min(kMemoryColumns, value_size - first), memory, start);
  }
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(take_delta_steps);

void delta_rule(std::span<const DeltaStep> steps, int key_size, int value_size, float* memory) {
  HWY_DYNAMIC_DISPATCH(take_delta_steps)(steps, key_size, value_size, memory);
}

}  // namespace seeit
#endif
