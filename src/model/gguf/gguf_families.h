#pragma once

#include "model/checkpoint.h"

namespace seeit {

// Moves the settings that only some architectures have into `config`, which holds the common ones. Tensors
// that are settings, or that change no score, are taken out of `tensors`.
void move_family_settings(const std::string& architecture, Json& own, Json& config, Tensors& tensors);

TensorNames gguf_tensor_names();

}  // namespace seeit
