#pragma once

#include <optional>

#include "book/moment.h"
#include "model/trace.h"
#include "support/json.h"

// Looking inside the pass that predicted one token.
namespace seeit {

// The logit lens: the guesses that the model would make if it stopped after each layer.
Json look_through_lens(const Engine& engine, const Moment& moment, const Trace& trace);

// How the last token shared its attention among itself and those before it. A layer or a head that is unset
// stands for the mean of them all. Both count from 0.
Json look_at_attention(const Engine& engine, const Moment& moment, const Trace& trace,
                       std::optional<int> layer, std::optional<int> head);

}  // namespace seeit
