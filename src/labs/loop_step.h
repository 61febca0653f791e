#pragma once

#include "labs/passage.h"
#include "support/json.h"

namespace seeit {

// Lab 4: one round of the generation loop, run and timed. With nothing picked yet it is the prefill, which
// takes nothing from the KV cache. After that it is a decode.
Json take_step(Engine& engine, const Passage& passage);

}  // namespace seeit
