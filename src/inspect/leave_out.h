#pragma once

#include "inspect/replay.h"
#include "support/json.h"

// Leaving one part out of an answer's book, to see how the odds at one position move.
namespace seeit {

// The parts that were sent, with each exchange of the history as one.
Json parts_to_leave_out(const Engine& engine, const Moment& moment);

// `part` is a place in that list. The answer's earlier tokens stay as they were written.
Json odds_without(const Engine& engine, Replayer& replayer, const Moment& moment, int part);

}  // namespace seeit
