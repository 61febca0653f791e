#include "model/kernels/rounded_inputs.h"

#include <algorithm>
#include <numeric>

#include "model/kernels/pointwise.h"

namespace seeit {
namespace {

void fill(InputBlock& block, const std::int16_t* numbers) {
  constexpr int kHalf = kBlockColumns / 2;
  std::copy_n(numbers, kBlockColumns, block.numbers.begin());
  const int first = std::accumulate(numbers, numbers + kHalf, 0);
  const int second = std::accumulate(numbers + kHalf, numbers + kBlockColumns, 0);
  block.sums = {first, second, first + second};
  block.float_sums = {static_cast<float>(first), static_cast<float>(second),
                      static_cast<float>(first + second)};
}

}  // namespace

void RoundedInputs::round(const float* inputs, int count, int columns, int tile, ThreadPool& pool) {
  blocks_each_ = divide_up(columns, kBlockColumns);
  // The buffer never shrinks, because growing it again would clear the new part each time.
  blocks_.resize(std::max(blocks_.size(), count * blocks_each_));
  scales_.resize(count);
  pool.run(divide_up(count, tile), [&](int task) {
    thread_local std::vector<std::int16_t> numbers;
    numbers.resize(blocks_each_ * kBlockColumns);
    std::fill(numbers.begin() + columns, numbers.end(), 0);
    const std::size_t first = task * tile;
    const std::size_t size = std::min<std::size_t>(tile, count - first);
    for (std::size_t member = 0; member < size; ++member) {
      scales_[first + member] = round_to_int16(inputs + (first + member) * columns, columns, numbers.data());
      for (std::size_t block = 0; block < blocks_each_; ++block)
        fill(blocks_[first * blocks_each_ + block * size + member], &numbers[block * kBlockColumns]);
    }
  });
}

}  // namespace seeit
