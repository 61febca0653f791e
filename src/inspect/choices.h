#pragma once

#include "conversation/answer.h"
#include "engine/engine.h"

namespace seeit {

// A format picks a token at a time, so its pick need not be the text that the model finds likeliest as a
// whole.
struct ChoiceOdds {
  struct Choice {
    std::string text;
    double logprob = 0;  // Of its tokens, and then of any end token.
    double share = 0;    // Of all the choices' odds.
    bool picked = false;
  };

  std::vector<Choice> choices;  // The likeliest comes first.
};

// Weighs each of the answer's choices in the place where the answer began, after any reasoning.
Task<ChoiceOdds> weigh_choices(Engine& engine, const Answer& answer);

}  // namespace seeit
