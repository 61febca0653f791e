#pragma once

#include <cstdint>
#include <vector>

#include "inspect/token_odds.h"
#include "labs/passage.h"

namespace seeit {

struct LoopStep {
  std::vector<TokenText> passed;  // The tokens that went through the model in this round.
  int cached = 0;                 // The tokens before them, which the KV cache held.
  int layers = 0;
  std::uint64_t weight_bytes_read = 0;
  std::uint64_t cache_bytes_read = 0;
  std::uint64_t cache_bytes = 0;  // What the KV cache holds after the round.
  std::uint64_t state_bytes = 0;  // A recurrent model also reads this, and it does not grow.
  double ms = 0;
  Token token;
};

// Lab 4: one round of the generation loop, run and timed. With nothing picked yet it is the prefill, which
// takes nothing from the KV cache. After that it is a decode.
Task<LoopStep> take_step(Engine& engine, const Passage& passage);

}  // namespace seeit
