#pragma once

#include <memory>
#include <vector>

#include "engine/engine.h"
#include "support/job.h"

namespace seeit {

struct Completion {
  std::vector<Token> tokens;
  Ending ending;

  // The ids, without an end token.
  TokenIds words() const {
    TokenIds ids;
    for (const Token& token : tokens) ids.push_back(token.id);
    if (ending.stop == Stop::kEnd && !ids.empty()) ids.pop_back();
    return ids;
  }
};

// An answer that a job has asked for. Ask for several before getting any, and they share passes. One that is
// destroyed before its end is stopped.
class PendingCompletion {
 public:
  PendingCompletion(Engine& engine, Request request);
  PendingCompletion(PendingCompletion&&) = default;
  ~PendingCompletion();

  // Throws if the answer ends in an error.
  Task<Completion> get(std::function<void(const Prefill&)> on_prefill = nullptr);

 private:
  struct Inbox;

  std::shared_ptr<Inbox> inbox_;
  std::shared_ptr<Control> control_;
};

// Writes an answer that nobody watches.
Task<Completion> complete(Engine& engine, Request request);

// Does everything once, so that the first real answer is as quick as the second. That includes
// leaving the start of a chat with this system prompt in the KV cache, as an earlier answer would.
void warm_up(Engine& engine, const std::optional<std::string>& system = {}, MainLoop* loop = nullptr);

}  // namespace seeit
