#pragma once

#include "model/layers/batch.h"
#include "model/weights.h"

namespace seeit {

// A token starts as its row of the embeddings, in `stream`. Some models add a row for its position, and Gemma
// 4 also gives it a small embedding for each layer.
void embed_tokens(const Batch& batch, const Weights& weights);

// Puts in `update` as much of the layer's own embedding as the residual lets through.
void run_layer_embedding(const Batch& batch, const Mlp& weights, int layer);

}  // namespace seeit
