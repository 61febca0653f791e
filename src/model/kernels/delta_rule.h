#pragma once

#include <span>

namespace seeit {

// What one token does to one DeltaNet head:
//
//   memory = decay * memory
//   memory += key * strength * (value - key . memory)
//   output = query . memory
struct DeltaStep {
  const float* query = nullptr;
  const float* key = nullptr;
  const float* value = nullptr;
  float decay = 1;
  float strength = 0;
  float* output = nullptr;
  float* copy = nullptr;  // If set, it gets the memory as this step leaves it.
};

// Takes the steps in order. The result is the same to the last bit, however they are split among calls. The
// memory lies as [strip of values][key][kMemoryStrip].
void delta_rule(std::span<const DeltaStep> steps, int key_size, int value_size, float* memory);

}  // namespace seeit
