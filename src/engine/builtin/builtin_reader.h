#pragma once

#include "engine/engine.h"
#include "model/transformer.h"

namespace seeit {

// The built-in engine's readings. A reading runs as an answer whose tokens are picked by hand, so its numbers
// are those of writing, bit for bit.
Task<std::vector<Readout>> read_builtin(Engine& engine, const Transformer& model, std::vector<Reading> batch);

}  // namespace seeit
