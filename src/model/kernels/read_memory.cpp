#include "model/kernels/read_memory.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/read_memory.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// One stream alone leaves some of the processor's prefetchers idle.
constexpr std::size_t kStreams = 4;

std::uint64_t read_memory(std::span<const std::byte> memory) {
  const hn::ScalableTag<std::uint64_t> words;
  const hn::Repartition<std::uint8_t, decltype(words)> bytes;
  const auto* data = reinterpret_cast<const std::uint8_t*>(memory.data());
  const std::size_t length = memory.size() / kStreams / hn::Lanes(bytes) * hn::Lanes(bytes);
  auto sums = hn::Zero(words);
  for (std::size_t at = 0; at < length; at += hn::Lanes(bytes)) {
    for (std::size_t stream = 0; stream < kStreams; ++stream) {
      sums = hn::Add(sums, hn::BitCast(words, hn::LoadU(bytes, data + stream * length + at)));
    }
  }
  std::uint64_t sum = hn::ReduceSum(words, sums);
  for (std::size_t at = kStreams * length; at + sizeof sum <= memory.size(); at += sizeof sum) {
    std::uint64_t word = 0;
    std::memcpy(&word, data + at, sizeof word);
    sum += word;
  }
  return sum;
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(read_memory);

std::uint64_t read_memory(std::span<const std::byte> memory) {
  return HWY_DYNAMIC_DISPATCH(read_memory)(memory);
}

}  // namespace seeit
#endif
