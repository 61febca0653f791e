#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/matrix.h"
#include "model/thread_pool.h"

namespace seeit {

// Holds 32 numbers of one input. The sums are of its first half, its second half, and all of it.
struct InputBlock {
  std::array<std::int16_t, kBlockColumns> numbers;
  std::array<std::int32_t, 3> sums;
  std::array<float, 3> float_sums;
};

// Inputs to a rounded matrix become 16-bit whole numbers, with a scale for each input. 8 bits would be
// faster, but would lose more than 8-bit weights do.
//
// They lie in the order in which the kernel reads them: [tile of inputs][block][input of the tile].
class RoundedInputs {
 public:
  void round(const float* inputs, int count, int columns, int tile, ThreadPool& pool);

  // Gives the blocks of the tile that starts at input `first`.
  const InputBlock* tile_at(std::size_t first) const { return &blocks_[first * blocks_each_]; }
  float scale(std::size_t input) const { return scales_[input]; }

 private:
  std::size_t blocks_each_ = 0;
  std::vector<InputBlock> blocks_;
  std::vector<float> scales_;
};

}  // namespace seeit
