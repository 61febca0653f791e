#pragma once

#include <mutex>

#include "engine/served/adapter.h"

namespace seeit {

// The scores after these tokens, from a llama-server. The first fetch of them all also teaches its vocabulary
// every token's text.
BestScores fetch_llama_scores(const Adapter& server, const std::string& model, const TokenIds& tokens,
                              ScoresWanted wanted, std::once_flag& texts_heard);

}  // namespace seeit
