#include "sampling/vector_math.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sampling/vector_math.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "support/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

constexpr float kLowest = std::numeric_limits<float>::lowest();
constexpr std::size_t kBlock = 64;  // So few values can be summed in float, or skipped at one glance.

Extremes extremes(std::span<const float> values) {
  auto lowest = all(values[0]);
  auto highest = lowest;
  auto any_bits = all(0);
  for_each_vector(values.size(), [&](auto part) HWY_ATTR {
    const auto x = part.load(values.data(), values[0]);
    lowest = hn::Min(lowest, x);
    highest = hn::Max(highest, x);
    any_bits = hn::Or(any_bits, hn::Sub(x, x));  // Zero unless x is infinite or NaN.
  });
  return {hn::ReduceMin(kWide, lowest), hn::ReduceMax(kWide, highest),
          hn::AllTrue(kWide, hn::Eq(any_bits, all(0)))};
}

// exp(x) for x from -80 to 0, in half the steps of a general one: 2^n times the Taylor series of what is
// left.
HWY_INLINE FloatVector exp_of_negative(FloatVector x) {
  const hn::RebindToSigned<Wide> integers;
  const auto rounder = all(0x1.8p23F);  // Adding it leaves the nearest whole number in the lowest bits.
  const auto shifted = hn::MulAdd(x, all(1.44269504F), rounder);
  const auto n = hn::Sub(shifted, rounder);
  const auto r = hn::MulAdd(n, all(2.12194440e-4F), hn::MulAdd(n, all(-0.693359375F), x));  // x - n ln 2.
  auto series = all(1.0F / 720);
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
    series = hn::MulAdd(series, r, all(term));
  return hn::BitCast(
      kWide, hn::Add(hn::BitCast(integers, series), hn::ShiftLeft<23>(hn::BitCast(integers, shifted))));
}

ExponentialSums exponentiate(std::span<const float> scores, float best) {
  constexpr float kLeastExponent = -80;  // Anything lower adds nothing beside the best's weight of 1.
  const hn::Repartition<double, Wide> doubles;
  const auto widened = [&](FloatVector x) HWY_ATTR {
    return hn::Add(hn::PromoteLowerTo(doubles, x), hn::PromoteUpperTo(doubles, x));
  };
  auto total = hn::Zero(doubles);
  auto weighted = hn::Zero(doubles);
  for (std::size_t at = 0; at < scores.size(); at += kBlock) {
    auto block_total = all(0);
    auto block_weighted = all(0);
    for_each_vector(std::min(kBlock, scores.size() - at), [&](auto part) HWY_ATTR {
      const auto exponent = hn::Max(hn::Sub(part.load(&scores[at], kLowest), all(best)), all(kLeastExponent));
      const auto weight = exp_of_negative(exponent);
      block_total = hn::Add(block_total, weight);
      block_weighted = hn::MulAdd(weight, exponent, block_weighted);
    });
    total = hn::Add(total, widened(block_total));
    weighted = hn::Add(weighted, widened(block_weighted));
  }
  return {hn::ReduceSum(doubles, total), hn::ReduceSum(doubles, weighted)};
}

std::vector<int> indexes_at_least(std::span<const float> values, float floor) {
  std::vector<int> indexes;
  const auto hits = [&](std::size_t at, std::size_t count) HWY_ATTR {
    std::uint64_t bits = 0;
    for_each_vector(count, [&](auto part) HWY_ATTR {
      const auto x = part.load(&values[at], std::numeric_limits<float>::quiet_NaN());
      bits |= hn::BitsFromMask(kWide, hn::Ge(x, all(floor))) << part.at;
    });
    return bits;
  };
  for (std::size_t at = 0; at < values.size(); at += kBlock) {
    std::uint64_t bits = at + kBlock <= values.size() ? hits(at, kBlock) : hits(at, values.size() - at);
    for (; bits != 0; bits &= bits - 1) indexes.push_back(static_cast<int>(at) + std::countr_zero(bits));
  }
  return indexes;
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(extremes);
HWY_EXPORT(exponentiate);
HWY_EXPORT(indexes_at_least);

Extremes extremes(std::span<const float> values) {
  return HWY_DYNAMIC_DISPATCH(extremes)(values);
}

ExponentialSums exponentiate(std::span<const float> scores, float best) {
  return HWY_DYNAMIC_DISPATCH(exponentiate)(scores, best);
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
