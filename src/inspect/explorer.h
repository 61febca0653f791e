#pragma once

#include "book/moment.h"
#include "engine/engine.h"
#include "support/json.h"

namespace seeit {

constexpr int kMaxExploreRounds = 16;

// The likeliest ways on from a position, in the model's own odds, as a tree. Each round asks the model
// about the few likeliest paths that are still open.
Json explore(Engine& engine, const Moment& moment, int rounds);

}  // namespace seeit
