#include "model/block_form.h"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>

namespace seeit {
namespace {

constexpr float kLeastSpan = 1e-30F;
constexpr float kHighest4BitCode = 15;
constexpr int kRefits = 3;

float from_bfloat16(std::uint16_t bits) {
  return hwy::BitCastScalar<float>(std::uint32_t{bits} << 16);
}

std::uint16_t to_bfloat16(float value) {
  return hwy::BitCastScalar<std::uint16_t>(hwy::BF16FromF32(value));
}

float value_of(std::uint16_t bits, BlockForm form) {
  if (form.scales == BlockForm::Scales::kBF16) return from_bfloat16(bits);
  return hwy::F32FromF16(hwy::BitCastScalar<hwy::float16_t>(bits));
}

CodedBlock round_to_8_bits(std::span<const float> weights) {
  CodedBlock block;
  float largest = 0;
  for (const float weight : weights) largest = std::max(largest, std::abs(weight));
  if (largest < kLeastSpan) return block;

  // The scale is rounded up to bfloat16, so that the largest weight still fits.
  block.scale = static_cast<std::uint16_t>((hwy::BitCastScalar<std::uint32_t>(largest / 127) + 0xFFFF) >> 16);
  const float per_step = 1 / from_bfloat16(block.scale);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const float steps = weights[i] * per_step;
    block.codes[i] = static_cast<std::int8_t>(steps + std::copysign(0.5F, steps));
  }
  return block;
}

// The 16 steps first span the weights. Then a straight line is fitted through the weights and their codes,
// which gives up a little at the ends to be closer in the middle, and the codes are chosen again.
CodedBlock round_to_4_bits(std::span<const float> weights) {
  const auto [lowest, highest] = std::ranges::minmax(weights);
  double scale = (double{highest} - lowest) / kHighest4BitCode;
  double offset = -lowest;
  CodedBlock block;
  for (int refit = 0;; ++refit) {
    block.scale = to_bfloat16(static_cast<float>(scale));
    block.offset = to_bfloat16(static_cast<float>(offset));
    if (scale < kLeastSpan) return block;
    const float per_step = 1 / from_bfloat16(block.scale);
    const float start = from_bfloat16(block.offset) * per_step + 0.5F;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const float steps = std::min(kHighest4BitCode, std::max(0.0F, weights[i] * per_step + start));
      block.codes[i] = static_cast<std::int8_t>(steps);
    }
    if (refit == kRefits) return block;

    int codes = 0;
    int squares = 0;
    double sum = 0;
    double products = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      codes += block.codes[i];
      squares += block.codes[i] * block.codes[i];
      sum += weights[i];
      products += double{weights[i]} * block.codes[i];
    }
    const auto count = static_cast<double>(weights.size());
    const double spread = count * squares - 1.0 * codes * codes;
    if (spread == 0) return block;
    scale = (count * products - codes * sum) / spread;
    offset = (scale * codes - sum) / count;
  }
}

}  // namespace

bool CodedBlock::is_finite(BlockForm form) const {
  return std::isfinite(value_of(scale, form)) && std::isfinite(value_of(offset, form));
}

void CodedBlock::unpack(BlockForm form, std::span<float> weights) const {
  const int size = kBlockColumns / form.groups;
  for (int group = 0; group < form.groups; ++group) {
    const float step = value_of(scale, form) * static_cast<float>(scale_steps[group]);
    const float lowered = value_of(offset, form) * static_cast<float>(offset_steps[group]);
    for (int i = group * size; i < (group + 1) * size; ++i)
      weights[i] = step * static_cast<float>(codes[i]) - lowered;
  }
}

CodedBlock round_block(BlockForm form, std::span<const float> weights) {
  return form == kInt8Form ? round_to_8_bits(weights) : round_to_4_bits(weights);
}

}  // namespace seeit
