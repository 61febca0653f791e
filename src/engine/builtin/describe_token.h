#pragma once

#include "engine/engine.h"
#include "sampling/funnel.h"

namespace seeit {

// Gives a token that was picked, with the guesses and the figures of its position.
Token describe_token(TokenId id, const FunnelInput& input, const Funnel& funnel, const Request& request,
                     const Vocabulary& tokenizer);

}  // namespace seeit
