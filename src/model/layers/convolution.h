#pragma once

#include "model/layers/batch.h"

namespace seeit {

// Mixes each of a token's first numbers in `wide` with the same number of the last few tokens, into `out`.
// The tokens before the batch come from the state, which is then brought up to date.
void convolve_tokens(const Batch& batch, const Mixer& mixer, int layer, Rows& out);

// LFM2's mixer: a gate, a short convolution and another gate. Takes `normed`, and fills `inner`.
void run_convolution(const Batch& batch, const Mixer& mixer, int layer);

}  // namespace seeit
