#include "model/layers/embeddings.h"

#include <cmath>
#include <numbers>

#include "model/kernels/pointwise.h"

namespace seeit {
namespace {

void embed_for_each_layer(const Batch& batch, const Weights& weights) {
  const int size = batch.config.layer_embedding_size;
  Rows& all = batch.rows.layer_embeddings;
  batch.project(weights.layer_embeddings_from_token, batch.rows.stream, all);
  std::vector<float> listed(all.width());
  for (int row = 0; row < batch.count(); ++row) {
    scale_by(all[row], 1 / std::sqrt(static_cast<float>(batch.config.width)), all.width());
    for (float* own = all[row]; own != all[row + 1]; own += size)
      normalize(weights.layer_embeddings_norm, own, own);
    weights.layer_embeddings->read(std::uint64_t{listed.size()} * batch.places[row].token, listed);
    scale_by(listed.data(), std::sqrt(static_cast<float>(size)), all.width());
    add_to(all[row], listed.data(), all.width());
    scale_by(all[row], 1 / std::numbers::sqrt2_v<float>, all.width());
  }
}

}  // namespace

// The tables stay on disk, and in a browser the pool's threads cannot read files.
void embed_tokens(const Batch& batch, const Weights& weights) {
  const int width = batch.config.width;
  Rows& stream = batch.rows.stream.reshape(batch.count(), width);
  std::vector<float> of_position(weights.position_embeddings ? width : 0);
  for (int row = 0; row < batch.count(); ++row) {
    const Place& place = batch.places[row];
    weights.token_embeddings->read(static_cast<std::uint64_t>(place.token) * width,
                                   {stream[row], stream[row + 1]});
    scale_by(stream[row], batch.config.embedding_scale, width);
    if (of_position.empty()) continue;
    weights.position_embeddings->read(static_cast<std::uint64_t>(place.position) * width, of_position);
    add_to(stream[row], of_position.data(), width);
  }
  batch.rows.layer_embeddings.reshape(batch.count(), 0);
  if (weights.layer_embeddings) embed_for_each_layer(batch, weights);
}

void run_layer_embedding(const Batch& batch, const Mlp& weights, int layer) {
  const int size = batch.config.layer_embedding_size;
  Rows& gates = batch.rows.inner;
  batch.project(weights.up, batch.rows.stream, gates);
  batch.for_each_row(
      [&](int row) { geglu(gates[row], batch.rows.layer_embeddings[row] + layer * size, size, gates[row]); });
  batch.project(weights.down, gates, batch.rows.update);
}

}  // namespace seeit
