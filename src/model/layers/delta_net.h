#pragma once

#include "model/layers/batch.h"

namespace seeit {

// Gated DeltaNet. Each head has a memory of fixed size, which maps keys to values. A token lets it fade,
// corrects what it holds for the token's own key, and then looks its query up. Takes `normed`, and leaves the
// heads' outputs in `inner`.
void run_delta_net(const Batch& batch, const Mixer& mixer, int layer);

}  // namespace seeit
