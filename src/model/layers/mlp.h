#pragma once

#include "model/layers/batch.h"

namespace seeit {

// Widens each of `count` tokens' numbers, bends them, and narrows them again. Takes `normed`, and fills
// `update`.
void run_mlp(const Mlp& mlp, Activation activation, Workspace& rows, int count, ThreadPool& pool);

}  // namespace seeit
