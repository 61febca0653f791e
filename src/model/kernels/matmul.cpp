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

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kPrefetchBytes = 2048;
// This counts weights times inputs. A smaller task ends before memory reaches full speed.
constexpr std::size_t kLeastTaskWork = 400'000;
constexpr int kTasksPerThread = 4;
constexpr int kStreams = 4;

// Inputs to an 8-bit matrix are rounded to 16-bit whole numbers with a scale each. Rounding them to 8 bits
// would be no faster on AVX2, and would lose far more than the weights do.
struct RoundedInputs {
  std::vector<std::int16_t> numbers;
  std::vector<float> scales;
  std::size_t stride = 0;
};

// Left to itself, GCC puts off whole-number additions until the products spill to memory, at half the speed.
template <class Vector>
HWY_INLINE void keep_in_register([[maybe_unused]] Vector& vector) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
  asm volatile("" : "+v"(vector.raw));
#endif
}

// sums[row] += input . panel[row] over one block's 32 columns, for each of `Tile` inputs.
template <int Tile, bool Prefetches>
HWY_INLINE void multiply_block(const Int8Block& block, const std::int16_t* inputs, std::size_t stride,
                               float (&sums)[Tile][kPanelRows]) {
  const hn::RebindToSigned<Floats> int32s;
  const hn::Repartition<std::int16_t, Floats> int16s;
  const hn::Rebind<std::int8_t, decltype(int16s)> int8s;

  const char* upcoming = reinterpret_cast<const char*>(&block) + kPrefetchBytes;
  hn::Vec<decltype(int32s)> total[Tile][kVectors];
  SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
    SEEIT_UNROLL for (int v = 0; v < kVectors; ++v) total[t][v] = hn::Zero(int32s);
  }
  SEEIT_UNROLL for (int pair = 0; pair < kBlockColumns / 2; ++pair) {
    if (Prefetches && pair * kCacheLine < sizeof block) hwy::Prefetch(upcoming + pair * kCacheLine);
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
        keep_in_register(total[t][v]);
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

template <class Stored>
struct Product {
  const Matrix& matrix;
  const float* inputs;
  const RoundedInputs& rounded;
  float* outputs;

  // Multiplies a tile of inputs by `Streams` panels that lie `spacing` apart.
  template <int Tile, int Streams>
  HWY_NOINLINE void multiply(std::size_t first, int panel, int spacing) const {
    const auto weights = [&](int stream) {
      return reinterpret_cast<const Stored*>(matrix.data + (panel + stream * spacing) * matrix.panel_bytes());
    };
    HWY_ALIGN float sums[Streams][Tile][kPanelRows] = {};
    if constexpr (std::is_same_v<Stored, Int8Block>) {
      for (std::size_t block = 0; block < rounded.stride / kBlockColumns; ++block) {
        const std::int16_t* numbers = &rounded.numbers[first * rounded.stride + block * kBlockColumns];
        _Pragma("GCC unroll 1") for (int stream = 0; stream < Streams; ++stream) {
          // With several streams, the processor prefetches best without our hints.
          multiply_block<Tile, Streams == 1>(weights(stream)[block], numbers, rounded.stride, sums[stream]);
        }
      }
    } else {
      constexpr std::size_t kPrefetchNumbers = kPrefetchBytes / sizeof(Stored);
      for (int stream = 0; stream < Streams; ++stream) {
        multiply_panel<Tile>(weights(stream), matrix.columns, inputs + first * matrix.columns, matrix.columns,
                             sums[stream][0], kPanelRows, weights(stream) + kPrefetchNumbers);
      }
    }
    for (int stream = 0; stream < Streams; ++stream) {
      for (int t = 0; t < Tile; ++t)
        store(sums[stream][t], first + t, (panel + stream * spacing) * kPanelRows);
    }
  }

  HWY_INLINE void store(const float* sums, std::size_t input, int row) const {
    const auto scale = hn::Set(kFloats, std::is_same_v<Stored, Int8Block> ? rounded.scales[input] : 1);
    float* out = outputs + input * matrix.rows;
    for (int lane = 0; lane < kPanelRows && row + lane < matrix.rows; lane += kLanes) {
      const auto scaled = hn::Mul(hn::LoadU(kFloats, sums + lane), scale);
      if (row + lane + kLanes <= matrix.rows) {
        hn::StoreU(scaled, kFloats, out + row + lane);
      } else {
        hn::StoreN(scaled, kFloats, out + row + lane, matrix.rows - row - lane);
      }
    }
  }
};

template <class Stored>
struct PanelWork {
  const Product<Stored>& product;
  int panel;

  template <int Tile>
  HWY_INLINE void run(int first) const {
    product.template multiply<Tile, 1>(first, panel, 0);
  }
};

template <class Stored>
void multiply_panels(const Product<Stored>& product, int count, int begin, int end) {
  if (count == 1) {
    // One input waits on memory alone, and a core reads several streams faster than it reads one.
    const int spacing = (end - begin) / kStreams;
    for (int panel = begin; panel < begin + spacing; ++panel)
      product.template multiply<1, kStreams>(0, panel, spacing);
    begin += spacing * kStreams;
  }
  for (int panel = begin; panel < end; ++panel) for_each_tile(count, PanelWork<Stored>{product, panel});
}

template <class Stored>
void multiply(const Matrix& matrix, const float* inputs, int count, float* outputs, ThreadPool& pool) {
  thread_local RoundedInputs own;
  RoundedInputs& rounded = own;  // The helper threads must read this thread's copy, not their own.
  if constexpr (std::is_same_v<Stored, Int8Block>) {
    rounded.stride = round_up(matrix.columns, kBlockColumns);
    rounded.numbers.resize(count * rounded.stride);
    rounded.scales.resize(count);
    for (std::size_t i = 0; i < rounded.scales.size(); ++i) {
      rounded.scales[i] =
          round_to_int16(inputs + i * matrix.columns, matrix.columns, &rounded.numbers[i * rounded.stride]);
    }
  }
  const Product<Stored> product{matrix, inputs, rounded, outputs};
  const std::size_t work_per_thread = matrix.bytes() * count / pool.threads();
  const auto tasks_per_thread =
      static_cast<int>(std::clamp<std::size_t>(work_per_thread / kLeastTaskWork, 1, kTasksPerThread));
  const int share =
      round_up(divide_up(matrix.panels(), pool.threads() * tasks_per_thread), count == 1 ? kStreams : 1);
  pool.run(divide_up(matrix.panels(), share), [&](int task) HWY_ATTR {
    multiply_panels(product, count, task * share, std::min(matrix.panels(), (task + 1) * share));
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
