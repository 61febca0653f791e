#pragma once

#include <cstddef>
#include <memory>

#include "model/thread_pool.h"

// The two things that limit a pass. Each figure is the best of a few tries.
namespace seeit {

class BandwidthMeter {
 public:
  BandwidthMeter();

  // In bytes a second, with every thread doing nothing but read.
  double measure(ThreadPool& pool) const;

 private:
  std::shared_ptr<std::byte> memory_;
};

// Multiplies and adds a second, by our own kernel on 8-bit weights that are few enough to stay cached.
double measure_operations(ThreadPool& pool);

}  // namespace seeit
