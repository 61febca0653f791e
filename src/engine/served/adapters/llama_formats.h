#pragma once

#include "engine/served/adapter.h"

namespace seeit {

// Adds a trip's format or tools to a request for llama-server's /completion. Throws if that cannot hold to
// them.
void add_llama_format(const Trip& trip, const ChatTemplate* chat_template, Json& body);

}  // namespace seeit
