#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/matrix.h"
#include "model/safetensors.h"
#include "model/thread_pool.h"
#include "support/progress.h"

namespace seeit {

// Where a matrix's weights come from.
struct MatrixSource {
  Matrix* matrix = nullptr;
  std::vector<Tensor> parts;         // Their rows, one part after another.
  bool transposed = false;           // GPT-2 stores inputs by outputs.
  std::vector<float> column_scales;  // Multiplied in first, if there are any.
};

std::size_t packed_bytes(std::span<const MatrixSource> sources);

// Both point each source's matrix into the memory that they return.
std::shared_ptr<const std::byte> pack_in_memory(std::span<const MatrixSource> sources, ThreadPool& pool,
                                                const Progress& progress);
// Packs once, and from then on maps a file in `cache`. It is made again if it is damaged or `files` change.
std::shared_ptr<const std::byte> pack_through_cache(std::span<const MatrixSource> sources,
                                                    std::span<const fs::path> files, const fs::path& cache,
                                                    ThreadPool& pool, const Progress& progress);

}  // namespace seeit
