#include "model/kernels/matmul.h"

#include <algorithm>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/matmul.cpp"
#include <hwy/foreach_target.h>

#include "model/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seeit::HWY_NAMESPACE {
namespace {

constexpr int kCacheLine = 64;
constexpr std::size_t kPrefetchBytes = 2048;
// Work is bytes of weights times inputs. A smaller task ends before memory reaches full speed.
constexpr std::size_t kLeastTaskWork = 400'000;
constexpr int kTasksPerThread = 4;
// A few inputs wait on memory alone, and a core reads several streams faster than it reads one.
constexpr int kFewInputs = 10;
constexpr int kStreams = 4;

// Only a matrix's last rows need this, and inlined in every kernel it would take long to compile.
HWY_NOINLINE void store_first_lanes(Sums sums, float* out, int lanes) {
  if (lanes > 0) hn::StoreN(sums, kFloats, out, lanes);
}

// A product is one matrix of a stack times all the inputs.
struct Product {
  const Matrix* matrix;
  const float* inputs;
  const RoundedInputs* rounded;
  int count;
  float* outputs;
  std::size_t stride;  // The distance, in floats, from one output to the next.

  const std::byte* panel_at(int panel) const { return matrix->data + panel * matrix->panel_bytes(); }

  HWY_INLINE void store(Sums sums, std::size_t input, int row) const {
    if (matrix->is_rounded()) sums = hn::Mul(sums, hn::Set(kFloats, rounded->scale(input)));
    float* out = outputs + input * stride;
    if (HWY_LIKELY(row + kLanes <= matrix->rows)) {
      hn::StoreU(sums, kFloats, out + row);
    } else {
      store_first_lanes(sums, out + row, matrix->rows - row);
    }
  }
};

template <class Stored>
struct FloatPanel {
  const Product& product;
  int panel;

  template <int Tile>
  HWY_NOINLINE void run(std::size_t first) const {
    constexpr std::size_t kPrefetchNumbers = kPrefetchBytes / sizeof(Stored);
    const int columns = product.matrix->columns;
    const auto* weights = reinterpret_cast<const Stored*>(product.panel_at(panel));
    HWY_ALIGN float sums[Tile][kPanelRows] = {};
    multiply_panel<Tile>(weights, columns, product.inputs + first * columns, columns, sums[0], kPanelRows,
                         weights + kPrefetchNumbers);
    SEEIT_NO_UNROLL for (int t = 0; t < Tile; ++t) {
      for (int lane = 0; lane < kPanelRows; lane += kLanes)
        product.store(hn::LoadU(kFloats, &sums[t][lane]), first + t, panel * kPanelRows + lane);
    }
  }
};

template <class Stored>
void multiply_floats(const Product& product, int begin, int end) {
  for (int panel = begin; panel < end; ++panel)
    for_each_tile(product.count, FloatPanel<Stored>{product, panel});
}

// A set of `count` panels that lie `spacing` apart.
struct Streams {
  int panel;
  int count;
  int spacing;
};

// Multiplies `Tile` inputs, which must be within one of RoundedInputs' tiles, by packed panels.
template <BlockForm Form, int Tile>
HWY_NOINLINE void multiply_streams(const Product& product, Streams streams, int first_input) {
  constexpr RunLayout kLayout{Form};
  const int tile_start = first_input / kStripTile * kStripTile;
  const int tile_size = std::min(kStripTile, product.count - tile_start);
  const InputBlock* inputs = product.rounded->tile_at(tile_start) + (first_input - tile_start);
  const int blocks = product.matrix->blocks();
  const std::size_t apart = streams.spacing * product.matrix->panel_bytes();
  Sums sums[kStreams][Tile][kVectors];
  for (auto& stream : sums) {
    for (auto& input : stream) {
      for (Sums& sum : input) sum = hn::Zero(kFloats);
    }
  }
  const std::byte* run = product.panel_at(streams.panel);
  for (int first = 0; first < blocks; first += kLayout.blocks(), run += kLayout.bytes()) {
    SEEIT_NO_UNROLL for (int block = 0; block < kLayout.blocks(); ++block, inputs += tile_size) {
      SEEIT_NO_UNROLL for (int stream = 0; stream < streams.count; ++stream) {
        constexpr int kShare = kLayout.bytes() / kLayout.blocks();
        const std::byte* upcoming = run + stream * apart + block * kShare + kPrefetchBytes;
        SEEIT_UNROLL for (int at = 0; at < kShare; at += kCacheLine) hwy::Prefetch(upcoming + at);
        multiply_block<Form.groups, Form.offsets, kLayout.raised_by()>(
            PackedBlock<Form>{run + stream * apart, block}, inputs, sums[stream]);
      }
    }
  }
  for (int stream = 0; stream < streams.count; ++stream) {
    const int row = (streams.panel + stream * streams.spacing) * kPanelRows;
    SEEIT_NO_UNROLL for (int t = 0; t < Tile; ++t) {
      for (int v = 0; v < kVectors; ++v) product.store(sums[stream][t][v], first_input + t, row + v * kLanes);
    }
  }
}

template <BlockForm Form>
void multiply_few(const Product& product, Streams streams) {
  static_assert(kStripTile <= 6);
  for (int first = 0; first < product.count;) {
    const int left = std::min(product.count - first, kStripTile - first % kStripTile);
    const int tile = left >= 4 ? left / 2 * 2 : std::min(left, 2);
    if constexpr (kStripTile >= 4) {
      if (tile == 6) multiply_streams<Form, 6>(product, streams, first);
      if (tile == 4) multiply_streams<Form, 4>(product, streams, first);
    }
    if (tile == 2) multiply_streams<Form, 2>(product, streams, first);
    if (tile == 1) multiply_streams<Form, 1>(product, streams, first);
    first += tile;
  }
}

template <int Groups, bool Offsets>
struct Strip {
  const Product& product;
  const SpreadBlock* blocks;
  int panel;

  // Each tile also asks memory for its share of the next strip.
  template <int Tile>
  HWY_NOINLINE void run(std::size_t first) const {
    const int count = product.matrix->blocks();
    const auto strip_lines = static_cast<int>(kStripPanels * product.matrix->panel_bytes() / kCacheLine);
    const int lines = divide_up(strip_lines, count * divide_up(product.count, kStripTile));
    const std::byte* upcoming =
        product.panel_at(panel + kStripPanels) + first / kStripTile * count * lines * kCacheLine;
    const InputBlock* inputs = product.rounded->tile_at(first);
    Sums sums[Tile][kStripVectors];
    SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
      SEEIT_UNROLL for (int v = 0; v < kStripVectors; ++v) sums[t][v] = hn::Zero(kFloats);
    }
    for (int block = 0; block < count; ++block, inputs += Tile) {
      SEEIT_NO_UNROLL for (int line = 0; line < lines; ++line, upcoming += kCacheLine)
          hwy::Prefetch(upcoming);
      multiply_block<Groups, Offsets, 0>(blocks[block], inputs, sums);
    }
    SEEIT_UNROLL for (int t = 0; t < Tile; ++t) {
      SEEIT_UNROLL for (int v = 0; v < kStripVectors; ++v)
          product.store(sums[t][v], first + t, panel * kPanelRows + v * kLanes);
    }
  }
};

// Gives this thread's room for a strip, which all forms share.
std::vector<SpreadBlock>& spread_blocks(std::size_t least) {
  thread_local std::vector<SpreadBlock> blocks;
  if (blocks.size() < least) blocks.resize(least);
  return blocks;
}

template <BlockForm Form>
void multiply_blocks(const Product& product, int begin, int end) {
  if (product.count <= kFewInputs) {
    const int spacing = (end - begin) / kStreams;
    for (int panel = begin; panel < begin + spacing; ++panel)
      multiply_few<Form>(product, {panel, kStreams, spacing});
    if (const int left = (end - begin) % kStreams) multiply_few<Form>(product, {end - left, left, 1});
    return;
  }
  constexpr RunLayout kLayout{Form};
  std::vector<SpreadBlock>& spread = spread_blocks(product.matrix->blocks());
  for (int panel = begin; panel < end; panel += kStripPanels) {
    for (int member = 0; member < kStripPanels; ++member) {
      // A strip that reaches past the matrix repeats its last panel, and stores nothing of that.
      const std::byte* runs = product.panel_at(std::min(panel + member, end - 1));
      for (int block = 0; block < product.matrix->blocks(); ++block) {
        const std::byte* run = runs + static_cast<std::ptrdiff_t>(block / kLayout.blocks()) * kLayout.bytes();
        spread[block].take(PackedBlock<Form>{run, block % kLayout.blocks()}, member);
      }
    }
    for_each_tile<kStripTile>(product.count, Strip<Form.groups, Form.offsets>{product, spread.data(), panel});
  }
}

using Kernel = void (*)(const Product&, int begin, int end);

template <std::size_t... Index>
Kernel kernel_for(const Matrix& matrix, std::index_sequence<Index...> /*forms*/) {
  if (matrix.format == NumberFormat::kF32) return multiply_floats<float>;
  if (matrix.format == NumberFormat::kF16) return multiply_floats<hwy::float16_t>;
  if (matrix.format == NumberFormat::kBF16) return multiply_floats<hwy::bfloat16_t>;
  constexpr std::array<Kernel, sizeof...(Index)> kKernels = {multiply_blocks<kBlockForms[Index]>...};
  return kKernels.at(std::ranges::find(kBlockForms, matrix.form) - kBlockForms.begin());
}

struct Task {
  Kernel kernel;
  Product product;
  int begin;
  int end;
};

void multiply_any(std::span<const Matrix> stack, const float* inputs, int count, float* outputs,
                  ThreadPool& pool) {
  thread_local RoundedInputs rounded;
  if (std::ranges::any_of(stack, &Matrix::is_rounded))
    rounded.round(inputs, count, stack[0].columns, kStripTile, pool);
  std::size_t rows = 0;
  for (const Matrix& matrix : stack) rows += matrix.rows;

  std::vector<Task> tasks;
  for (const Matrix& matrix : stack) {
    const Kernel kernel = kernel_for(matrix, std::make_index_sequence<kBlockForms.size()>());
    const Product product{&matrix, inputs, &rounded, count, outputs, rows};
    const std::size_t work_per_thread = matrix.bytes() * count / pool.threads();
    const auto tasks_per_thread =
        static_cast<int>(std::clamp<std::size_t>(work_per_thread / kLeastTaskWork, 1, kTasksPerThread));
    const int share = round_up(divide_up(matrix.panels(), pool.threads() * tasks_per_thread),
                               count <= kFewInputs ? kStreams : kStripPanels);
    for (int begin = 0; begin < matrix.panels(); begin += share)
      tasks.push_back({kernel, product, begin, std::min(matrix.panels(), begin + share)});
    outputs += matrix.rows;
  }
  pool.run(static_cast<int>(tasks.size()), [&](int index) {
    const Task& task = tasks[index];
    task.kernel(task.product, task.begin, task.end);
  });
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

void matmul(std::span<const Matrix> stack, const float* inputs, int count, float* outputs, ThreadPool& pool) {
  HWY_DYNAMIC_DISPATCH(multiply_any)(stack, inputs, count, outputs, pool);
}

const char* kernel_target() {
  return HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace seeit
#endif
