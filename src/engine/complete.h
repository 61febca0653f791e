#pragma once

#include <future>
#include <vector>

#include "engine/engine.h"

namespace seeit {

struct Completion {
  std::vector<Token> tokens;
  Ending ending;
};

// A listener that gathers a whole answer. One that ends in an error makes the future throw it.
std::pair<Listener, std::future<Completion>> collect();

// Runs a request that nobody watches.
std::future<Completion> complete(Engine& engine, Request request);

// What the model would guess after these tokens. Several of these calls share one pass.
std::future<Completion> guess_after(Engine& engine, TokenIds tokens);

// Does everything once, so that the first real answer is as quick as the second. That includes
// leaving the start of a chat with this system prompt in the KV cache, as an earlier answer would.
void warm_up(Engine& engine, const std::optional<std::string>& system = {});

}  // namespace seeit
