#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/checkpoint.h"
#include "model/matrix.h"
#include "model/thread_pool.h"
#include "support/job.h"
#include "support/progress.h"

namespace seeit {

// A source says where a matrix's weights come from.
struct MatrixSource {
  Matrix* matrix = nullptr;
  std::vector<SharedTensor> parts;   // The matrix has their rows, one part after another.
  bool transposed = false;           // If so, the file holds the matrix column by column.
  std::vector<float> column_scales;  // If there are any, each column is multiplied by its own.
};

// From this size on, the user is told beforehand what packing will cost.
constexpr std::uint64_t kLargePacking = 2'000'000'000;

std::uint64_t packed_bytes(std::span<const MatrixSource> sources);

struct CachePlace {
  fs::path folder;
  std::string_view kind;  // Tells apart the packed files of one checkpoint.
};

// Both point each source's matrix into the memory that they return.
Task<std::shared_ptr<const std::byte>> pack_in_memory(std::span<const MatrixSource> sources, ThreadPool& pool,
                                                      const Progress& progress);
// Packs once, and from then on maps a file in the cache. It is made again if it is damaged or out of date.
Task<std::shared_ptr<const std::byte>> pack_through_cache(std::span<const MatrixSource> sources,
                                                          const Checkpoint::Identity& origin,
                                                          const CachePlace& cache, ThreadPool& pool,
                                                          const Progress& progress);

}  // namespace seeit
