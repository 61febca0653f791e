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

// An answer that is on its way. Ask for several before getting any, and they share passes.
class PendingCompletion {
 public:
  PendingCompletion() = default;
  PendingCompletion(Engine& engine, std::future<Completion> future)
      : engine_(&engine), future_(std::move(future)) {}

  bool is_ready() const;
  // Waits for the answer or, if the engine has no thread, runs the model until it is there. A task of a main
  // loop may call it, but a Listener may not.
  Completion get();

 private:
  Engine* engine_ = nullptr;
  std::future<Completion> future_;
};

// Runs a request that nobody watches.
PendingCompletion complete(Engine& engine, Request request);

// What the model would guess after these tokens. Several of these calls share one pass.
PendingCompletion guess_after(Engine& engine, TokenIds tokens);

// Does everything once, so that the first real answer is as quick as the second. That includes
// leaving the start of a chat with this system prompt in the KV cache, as an earlier answer would.
void warm_up(Engine& engine, const std::optional<std::string>& system = {});

}  // namespace seeit
