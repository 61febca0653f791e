#pragma once

#include <cstdint>
#include <memory>

#include "book/asking.h"
#include "conversation/answer.h"

namespace seeit {

// One position of an answer, with all that decided which token was written there.
struct Moment {
  Book book;
  TokenIds prompt;
  TokenIds negative_prompt;
  TokenIds written;  // Before this position.
  Dials dials;
  std::uint32_t seed = 0;
  std::shared_ptr<const Token> token;
  bool hides_funnel = false;  // The server also ran samplers that are not among these dials.
  Edits edits;

  TokenIds following(TokenIds start) const {
    start.insert(start.end(), written.begin(), written.end());
    return start;
  }
};

// A sampler's state belongs to its target, and starts afresh if that changes.
inline SamplerState carry_over(SamplerState state, const Dials& from, const Dials& to) {
  if (from.mirostat != to.mirostat || from.mirostat_tau != to.mirostat_tau) state.mirostat_mu.reset();
  if (from.adaptive_target != to.adaptive_target) state.adaptive_mean.reset();
  return state;
}

}  // namespace seeit
