#include "model/kernels/attention.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/attention.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "model/kernels/panel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

// Below this, a weight adds nothing but would slow the sums down with denormal numbers.
constexpr float kLeastExponent = -60;

// Turns one query's products with the keys into the weights of the values, and returns their softmax's
// divisor. Tokens that it does not see get a weight of zero, which leaves any sum exactly as it is.
// The row and the blocks both start at token `start`.
HWY_NOINLINE float weigh(float* row, const Query& query, std::span<const KvBlock> blocks, int start,
                         int window) {
  const int length = query.length - start;
  const int padded = static_cast<int>(blocks.size()) * kPageTokens;
  for (int at = 0; at < padded; at += kLanes) {
    const auto scales = hn::LoadU(kFloats, blocks[at / kPageTokens].key_scales() + at % kPageTokens);
    hn::StoreU(hn::Mul(hn::LoadU(kFloats, row + at), scales), kFloats, row + at);
  }
  std::fill_n(row, std::max(0, length - window), std::numeric_limits<float>::lowest());
  std::fill(row + length, row + padded, std::numeric_limits<float>::lowest());

  auto highest = hn::LoadU(kFloats, row);
  for (int at = kLanes; at < length; at += kLanes) highest = hn::Max(highest, hn::LoadU(kFloats, row + at));
  highest = hn::MaxOfLanes(kFloats, highest);

  const auto least = hn::Set(kFloats, kLeastExponent);
  auto sum = hn::Zero(kFloats);
  for (int at = 0; at < length; at += kLanes) {
    const auto exponent = hn::Sub(hn::LoadU(kFloats, row + at), highest);
    const auto weight =
        hn::IfThenZeroElse(hn::Lt(exponent, least), hn::Exp(kFloats, hn::Max(exponent, least)));
    sum = hn::Add(sum, weight);
    if (query.shares != nullptr) hn::StoreU(weight, kFloats, query.shares + start + at);
    const auto scales = hn::LoadU(kFloats, blocks[at / kPageTokens].value_scales() + at % kPageTokens);
    hn::StoreU(hn::Mul(weight, scales), kFloats, row + at);
  }
  std::fill(row + length, row + padded, 0.0F);
  const float divisor = hn::ReduceSum(kFloats, sum);
  if (query.shares != nullptr) {
    std::fill_n(query.shares, start, 0.0F);
    std::for_each_n(query.shares + start, length, [divisor](float& share) { share /= divisor; });
  }
  return divisor;
}

HWY_NOINLINE float* zeroed_scratch(std::size_t size) {
  thread_local std::vector<float> scratch;
  scratch.assign(size, 0.0F);
  return scratch.data();
}

template <class Number>
struct AttentionWork {
  std::span<const Query> all_queries;
  std::span<const KvBlock> all_blocks;
  int head_size;
  int window;

  template <int Tile>
  HWY_NOINLINE void run(int first) const {
    const auto queries = all_queries.subspan(first, Tile);
    const auto [shortest, longest] = std::ranges::minmax(queries, {}, &Query::length);
    const int unseen_pages = std::max(0, shortest.length - window) / kPageTokens;
    const auto blocks = all_blocks.first(divide_up(longest.length, kPageTokens)).subspan(unseen_pages);
    const std::size_t tokens = blocks.size() * kPageTokens;
    const std::size_t width = round_up(head_size, kPanelRows);
    const auto after = [&](std::size_t page) { return blocks[std::min(page + 1, blocks.size() - 1)]; };

    float* scaled = zeroed_scratch(Tile * (2 * width + tokens));
    float* outputs = scaled + Tile * width;
    float* weights = outputs + Tile * width;

    const float scale = 1 / std::sqrt(static_cast<float>(head_size));
    SEEIT_NO_UNROLL for (int t = 0; t < Tile; ++t) {
      for (int i = 0; i < head_size; ++i) scaled[t * width + i] = queries[t].vector[i] * scale;
    }
    for (std::size_t page = 0; page < blocks.size(); ++page) {
      multiply_panel<Tile>(blocks[page].template keys<Number>(), head_size, scaled, width,
                           weights + page * kPageTokens, tokens, after(page).template keys<Number>());
    }
    float divisors[Tile];
    for (int t = 0; t < Tile; ++t)
      divisors[t] = weigh(weights + t * tokens, queries[t], blocks, unseen_pages * kPageTokens, window);
    for (std::size_t page = 0; page < blocks.size(); ++page) {
      for (std::size_t i = 0; i < width; i += kPanelRows) {
        multiply_panel<Tile>(blocks[page].template values<Number>() + i * kPageTokens, kPageTokens,
                             weights + page * kPageTokens, tokens, outputs + i, width,
                             after(page).template values<Number>() + i * kPageTokens);
      }
    }
    SEEIT_NO_UNROLL for (int t = 0; t < Tile; ++t) {
      for (int i = 0; i < head_size; ++i) queries[t].output[i] = outputs[t * width + i] / divisors[t];
    }
  }
};

void attend_in_tiles(std::span<const Query> queries, std::span<const KvBlock> blocks, int window) {
  const auto count = static_cast<int>(queries.size());
  const auto [head_size, floats] = blocks[0].layout();
  if (floats) {
    for_each_tile(count, AttentionWork<float>{queries, blocks, head_size, window});
  } else {
    for_each_tile(count, AttentionWork<std::int16_t>{queries, blocks, head_size, window});
  }
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(attend_in_tiles);

void attend(std::span<const Query> queries, std::span<const KvBlock> blocks, int window) {
  HWY_DYNAMIC_DISPATCH(attend_in_tiles)(queries, blocks, window);
}

}  // namespace seeit
#endif
