#pragma once

#include "model/layers/batch.h"

namespace seeit {

// Works out by how much RoPE turns each token. One call serves all the layers.
void find_angles(const Batch& batch);

// Each token looks back over the tokens before it, and gathers their values by how well their keys match its
// query. Takes `normed`, and leaves the heads' outputs in `inner`. With `only_read`, the other tokens leave
// their keys and values and gather nothing.
void run_attention(const Batch& batch, const Mixer& mixer, int layer, bool only_read);

}  // namespace seeit
