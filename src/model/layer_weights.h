#pragma once

#include <vector>

#include "model/config.h"
#include "model/matrix.h"

// What the forward pass needs to know of a layer, in the order of use. A part that a layer lacks is empty.
namespace seeit {

struct Linear {
  std::vector<Matrix> matrices;  // Stacked rows, since a file may hold some rows in another form.
  std::vector<float> bias;

  int outputs() const {
    int rows = 0;
    for (const Matrix& matrix : matrices) rows += matrix.rows;
    return rows;
  }
};

struct Norm {
  NormKind kind = NormKind::kRms;
  float epsilon = 0;
  std::vector<float> gain;
  std::vector<float> bias;  // LayerNorm has one; RMSNorm does not.
};

struct Mixer {
  Norm norm;
  Linear inputs;            // In attention, it makes the queries, the keys and the values.
  std::vector<float> taps;  // A row of channels for each token that the convolution sees, the oldest first.
  std::vector<float> tap_bias;
  Norm query_norm;
  Norm key_norm;
  Norm value_norm;
  std::vector<float> decay_rates;  // These three are DeltaNet's.
  std::vector<float> decay_bias;
  Norm head_norm;
  std::vector<int> stored_heads;  // Where the weights hold each head, if that is not in order.
  Linear output;
  Norm update_norm;

  int stored(int head) const { return stored_heads.empty() ? head : stored_heads[head]; }
};

struct Mlp {
  Linear up;  // In a gated MLP, the gate's rows come before those of the values.
  Linear down;
};

struct Experts {
  Norm router_norm;
  Linear router;
  std::vector<float> scales;  // A factor on each expert's weight.
  Norm norm;
  std::vector<Mlp> all;
  Norm output_norm;
  Linear mlp_gate;  // These two are for the MLP beside the experts.
  Norm mlp_output_norm;
};

struct Layer {
  Mixer mixer;
  Norm mlp_norm;
  Mlp mlp;
  Experts experts;
  Norm mlp_update_norm;
  Mlp embedding;  // It adds the layer's own embedding of the token, through a gate that `up` makes.
  Norm embedding_update_norm;
  float residual_scale = 1;
};

}  // namespace seeit
