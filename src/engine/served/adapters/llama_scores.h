#pragma once

#include <mutex>

#include "engine/served/adapter.h"

namespace seeit {

// The whole vocabulary's scores after these tokens, from a llama-server. The first fetch also teaches its
// vocabulary every token's text.
std::vector<float> fetch_llama_scores(const Adapter& server, const std::string& model, const TokenIds& tokens,
                                      std::once_flag& texts_heard);

}  // namespace seeit
