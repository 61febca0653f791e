#pragma once

#include "conversation/answer.h"
#include "format/tools.h"

namespace seeit {

// Moves the calls out of a finished answer's text. If they cannot be read, the text stays as it is.
void take_calls(Ending& ending, const ToolOffer& offer, const CallStyle& style);

}  // namespace seeit
