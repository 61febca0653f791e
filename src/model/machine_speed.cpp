#include "model/machine_speed.h"

#include <chrono>
#include <cstring>
#include <vector>

#include "model/kernels/matmul.h"
#include "model/kernels/read_memory.h"
#include "support/files.h"

namespace seeit {
namespace {

template <class Work>
double least_seconds(int tries, const Work& work) {
  auto least = std::chrono::steady_clock::duration::max();
  for (int trial = 0; trial < tries; ++trial) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, std::chrono::steady_clock::now() - start);
  }
  return std::chrono::duration<double>(least).count();
}

}  // namespace

BandwidthMeter::BandwidthMeter() : memory_(allocate_pages(kBytes)) {
  std::memset(memory_.get(), 1, kBytes);
}

double BandwidthMeter::measure(ThreadPool& pool) const {
  const std::size_t share = kBytes / pool.threads();
  std::atomic<std::uint64_t> sum = 0;
  const auto read_share = [&](int thread) { sum += read_memory({memory_.get() + thread * share, share}); };
  return kBytes / least_seconds(4, [&] { pool.run(pool.threads(), read_share); });
}

double measure_operations(ThreadPool& pool) {
  constexpr int kTokens = 48;
  Matrix matrix{.format = NumberFormat::kBlocks, .rows = 1024 * pool.threads(), .columns = 1024};
  const auto weights = allocate_pages(matrix.bytes());
  std::memset(weights.get(), 0x3C, matrix.bytes());
  matrix.data = weights.get();
  const std::vector<float> inputs(kTokens * matrix.columns, 1);
  std::vector<float> outputs(kTokens * matrix.rows);
  const auto multiply = [&] { matmul(matrix, inputs.data(), kTokens, outputs.data(), pool); };
  return 2.0 * kTokens * matrix.rows * matrix.columns / least_seconds(40, multiply);
}

}  // namespace seeit
