#include "model/kernels/matmul.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "model/kernels/pointwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/matmul.cpp"
#include <hwy/foreach_target.h>

#include "model/kernels/panel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

constexpr std::size_t kPrefetchBytes = 2048;
constexpr int kTasksPerThread = 4;

// Inputs to an 8-bit matrix, as 16-bit whole numbers with a scale each. Rounding them to 8 bits would
// be no faster on AVX2, and would lose far more than the weights do.
struct RoundedInputs {
  std::vector<std::int16_t> numbers;
  std::vector<float> scales;
  std::size_t stride = 0;
};

// sums[row] += input . panel[row] over one block's 32 columns, for each of `Tile` inputs.
template <int Tile>
HWY_INLINE void multiply_block(const Int8Block& block, const std::int16_t* inputs, std::size_t stride,
                               float (&sums)[Tile][kPanelRows]) {
  const hn::RebindToSigned<Floats> int32s;
  const hn::Repartition<std::int16_t, Floats> int16s;
  const hn::Rebind<std::int8_t, decltype(int16s)> int8s;

  hn::Vec<decltype(int32s)> total[Tile][kVectors];
  SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) total[t][v] = hn::Zero(int32s);
  }
  SEEIT_UNROLL for (int pair = 0; pair < kBlockColumns / 2; ++pair) {
    hwy::Prefetch(reinterpret_cast<const char*>(&block) + kPrefetchBytes + pair * (sizeof block / 16));
    hn::Vec<decltype(int16s)> weights[kVectors];
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) {
      weights[v] = hn::PromoteTo(int16s, hn::LoadU(int8s, block.pairs[pair][v * kLanes]));
    }
    SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
      std::int32_t two_inputs = 0;
      std::memcpy(&two_inputs, inputs + t * stride + 2 * pair, sizeof two_inputs);
      const auto input = hn::BitCast(int16s, hn::Set(int32s, two_inputs));
      SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) {
        total[t][v] = hn::Add(total[t][v], hn::WidenMulPairwiseAdd(int32s, weights[v], input));
      }
    }
  }
  SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) {
    const auto scales = load_as_floats(reinterpret_cast<const hwy::bfloat16_t*>(block.scales) + v * kLanes);
    SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
      float* sum = &sums[t][v * kLanes];
      hn::StoreU(hn::MulAdd(hn::ConvertTo(kFloats, total[t][v]), scales, hn::LoadU(kFloats, sum)), kFloats,
                 sum);
    }
  }
}

// One panel of the matrix against a tile of inputs.
template <class Stored>
struct PanelWork {
  const Matrix& matrix;
  int panel;
  const float* inputs;
  const RoundedInputs& rounded;
  float* outputs;

  template <int Tile>
  HWY_NOINLINE void run(std::size_t first) const {
    const auto* weights = reinterpret_cast<const Stored*>(matrix.data + panel * matrix.panel_bytes());
    HWY_ALIGN float sums[Tile][kPanelRows] = {};
    if constexpr (std::is_same_v<Stored, Int8Block>) {
      for (std::size_t column = 0; column < rounded.stride; column += kBlockColumns) {
        multiply_block<Tile>(*weights++, &rounded.numbers[first * rounded.stride + column], rounded.stride,
                             sums);
      }
      for (int t = 0; t < Tile; ++t) {
        const float scale = rounded.scales[first + t];
        for (float& sum : sums[t]) sum *= scale;
      }
    } else {
      constexpr std::size_t kPrefetchNumbers = kPrefetchBytes / sizeof(Stored);
      multiply_panel<Tile>(weights, matrix.columns, inputs + first * matrix.columns, matrix.columns, sums[0],
                           kPanelRows, weights + kPrefetchNumbers);
    }
    const int row = panel * kPanelRows;
    for (int t = 0; t < Tile; ++t) {
      std::copy_n(sums[t], std::min(kPanelRows, matrix.rows - row),
                  outputs + (first + t) * matrix.rows + row);
    }
  }
};

template <class Stored>
void multiply(const Matrix& matrix, const float* inputs, int count, float* outputs, ThreadPool& pool) {
  thread_local RoundedInputs own;
  RoundedInputs& rounded = own;  // The helper threads must read this thread's.
  if constexpr (std::is_same_v<Stored, Int8Block>) {
    rounded.stride = round_up(matrix.columns, kBlockColumns);
    rounded.numbers.resize(count * rounded.stride);
    rounded.scales.resize(count);
    for (std::size_t i = 0; i < rounded.scales.size(); ++i) {
      rounded.scales[i] =
          round_to_int16(inputs + i * matrix.columns, matrix.columns, &rounded.numbers[i * rounded.stride]);
    }
  }
  const std::int64_t panels = matrix.panels();
  const int tasks = std::min(matrix.panels(), pool.threads() * kTasksPerThread);
  pool.run(tasks, [&](int task) HWY_ATTR {
    for (auto panel = static_cast<int>(panels * task / tasks); panel < panels * (task + 1) / tasks; ++panel) {
      for_each_tile(count, PanelWork<Stored>{matrix, panel, inputs, rounded, outputs});
    }
  });
}

void multiply_any(const Matrix& matrix, const float* inputs, int count, float* outputs, ThreadPool& pool) {
  switch (matrix.format) {
    case NumberFormat::kInt8:
      return multiply<Int8Block>(matrix, inputs, count, outputs, pool);
    case NumberFormat::kF32:
      return multiply<float>(matrix, inputs, count, outputs, pool);
    case NumberFormat::kF16:
      return multiply<hwy::float16_t>(matrix, inputs, count, outputs, pool);
    case NumberFormat::kBF16:
      return multiply<hwy::bfloat16_t>(matrix, inputs, count, outputs, pool);
  }
}

const char* target_name() {
  return hwy::TargetName(HWY_TARGET);
}

}  // namespace
}  // namespace seeit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seeit {

HWY_EXPORT(multiply_any);
HWY_EXPORT(target_name);

void matmul(const Matrix& matrix, const float* inputs, int count, float* outputs, ThreadPool& pool) {
  HWY_DYNAMIC_DISPATCH(multiply_any)(matrix, inputs, count, outputs, pool);
}

const char* kernel_target() {
  return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace seeit
#endif
