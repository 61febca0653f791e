#pragma once

#include "book/moment.h"
#include "engine/engine.h"
#include "support/json.h"

namespace seeit {

// A position's funnel where the engine reported only its best guesses. Each figure is a range, which is one
// number where it is exact, and null where nothing is known.
Json inspect_partly(const Moment& moment, const Dials& dials, const ModelInfo& info);

}  // namespace seeit
