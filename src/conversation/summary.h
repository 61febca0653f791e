#pragma once

#include "conversation/answer.h"
#include "support/json.h"

namespace seeit {

// Whether the runner-up had at least two thirds of the favourite's odds.
bool is_torn(const Token& token);

// The odds of the whole answer, before and after the dials, and at how many tokens each stage acted.
Json summarize(const Answer& answer);

}  // namespace seeit
