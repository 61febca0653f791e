#pragma once

#include <cstddef>
#include <memory>

#include "model/thread_pool.h"

// Memory and arithmetic limit the speed of a pass. Each figure here is the best of a few tries.
namespace seeit {

class BandwidthMeter {
 public:
  // Far more than a processor's caches hold. A browser tab never gives memory back, so it uses less.
  static constexpr std::size_t kBytes = std::size_t{sizeof(void*) == 4 ? 128 : 512} << 20;

  BandwidthMeter();

  // Gives the bytes read in a second, while every thread does nothing but read.
  double measure(ThreadPool& pool) const;

 private:
  std::shared_ptr<std::byte> memory_;
};

// Gives the multiplications and additions that our own kernel does in a second, on 8-bit weights that are few
// enough to stay in the processor's cache.
double measure_operations(ThreadPool& pool);

}  // namespace seeit
