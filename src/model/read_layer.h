#pragma once

#include "model/tensor_reader.h"

namespace seeit {

// Takes one layer's tensors. The layer must stay where it is until its matrices are packed.
void read_layer(TensorReader& reader, const ModelConfig& config, int index, Layer& layer);

}  // namespace seeit
