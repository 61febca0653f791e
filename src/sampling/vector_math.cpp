#include "sampling/vector_math.h"

#include <hwy/contrib/sort/vqsort.h>

#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sampling/vector_math.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "support/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

constexpr float kLowest = std::numeric_limits<float>::lowest();
constexpr float kLeastExponent = -80;  // Odds below 1e-35 of the best count as zero; denormals are slow.

float highest(std::span<const float> values) {
  auto best = all(kLowest);
  for_each_vector(values.size(),
                  [&](auto part) HWY_ATTR { best = hn::Max(best, part.load(values.data(), kLowest)); });
  return hn::ReduceMax(kWide, best);
}

ExponentialSums exponentiate(std::span<const float> scores, float best, std::span<float> weights) {
  const hn::Repartition<double, Wide> doubles;
  const auto widened_sum = [&](FloatVector x) HWY_ATTR {
    return hn::Add(hn::PromoteLowerTo(doubles, x), hn::PromoteUpperTo(doubles, x));
  };
  auto total = hn::Zero(doubles);
  auto weighted = hn::Zero(doubles);
  for_each_vector(scores.size(), [&](auto part) HWY_ATTR {
    const auto exponent = hn::Max(hn::Sub(part.load(scores.data(), kLowest), all(best)), all(kLeastExponent));
    const auto weight = hn::IfThenElseZero(hn::Gt(exponent, all(kLeastExponent)), hn::Exp(kWide, exponent));
    part.store(weight, weights.data());
    total = hn::Add(total, widened_sum(weight));
    weighted = hn::Add(weighted, widened_sum(hn::Mul(weight, exponent)));
  });
  return {hn::ReduceSum(doubles, total), hn::ReduceSum(doubles, weighted)};
}

std::vector<int> indexes_at_least(std::span<const float> values, float floor) {
  std::vector<int> indexes;
  for_each_vector(values.size(), [&](auto part) HWY_ATTR {
    std::uint64_t lanes = hn::BitsFromMask(kWide, hn::Ge(part.load(values.data()), all(floor)));
    for (lanes &= (std::uint64_t{1} << part.count) - 1; lanes != 0; lanes &= lanes - 1) {
      indexes.push_back(static_cast<int>(part.at + hwy::Num0BitsBelowLS1Bit_Nonzero64(lanes)));
    }
  });
  return indexes;
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(highest);
HWY_EXPORT(exponentiate);
HWY_EXPORT(indexes_at_least);

float highest(std::span<const float> values) {
  return HWY_DYNAMIC_DISPATCH(highest)(values);
}

ExponentialSums exponentiate(std::span<const float> scores, float best, std::span<float> weights) {
  return HWY_DYNAMIC_DISPATCH(exponentiate)(scores, best, weights);
}

std::vector<int> indexes_at_least(std::span<const float> values, float floor) {
  return HWY_DYNAMIC_DISPATCH(indexes_at_least)(values, floor);
}

void rank(std::span<const float> values, std::vector<int>& indexes) {
  // One 64-bit key each: the value's bits, flipped so that higher sorts first, and then the index.
  std::vector<std::uint64_t> keys(indexes.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto bits = hwy::BitCastScalar<std::uint32_t>(values[indexes[i]] + 0.0F);  // -0 becomes 0.
    const std::uint64_t descending = (bits >> 31) != 0 ? bits : bits ^ 0x7FFFFFFFU;
    keys[i] = descending << 32 | static_cast<std::uint32_t>(indexes[i]);
  }
  hwy::VQSort(keys.data(), keys.size(), hwy::SortAscending());
  for (std::size_t i = 0; i < keys.size(); ++i) indexes[i] = static_cast<int>(keys[i] & 0xFFFFFFFFU);
}

}  // namespace seeit
#endif
