#pragma once

#include <string>

#include "inspect/replay.h"
#include "support/json.h"

namespace seeit {

// A position's funnel in full: what each stage left, what became of the best guesses and of any that
// match `search`, what the penalties charged for, and where the dice landed.
Json inspect(const Moment& moment, const Replay& replay, const std::string& search,
             const Vocabulary& tokenizer);

}  // namespace seeit
