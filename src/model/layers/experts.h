#pragma once

#include "model/layers/batch.h"

namespace seeit {

// A router chooses a few experts for each token, and their outputs are added up by weight. Takes `normed`,
// and fills `update`. In a layer that has an MLP too, `update` must already hold that one's output.
void run_experts(const Batch& batch, const Experts& experts, int layer);

}  // namespace seeit
