#pragma once

#include "training/grid.h"

// What a transformer is made of. A grid has a row for each token. Each operation is followed by its way back,
// which takes the loss's slope `d_out` at its output, and adds to the slopes at its inputs and weights.
namespace seeit::training {

void linear(Grid in, Grid weights, Grid out);
void linear_back(Grid in, Grid weights, Grid d_out, Grid d_in, Grid d_weights);

// Scales each row to a root mean square of 1, and then each column by its gain.
void rms_norm(Grid in, Grid gain, Grid out);
void rms_norm_back(Grid in, Grid gain, Grid d_out, Grid d_in, Grid d_gain);

// RoPE turns each head by its token's place in a sequence of `length`. The way back turns it the other way.
void rope(Grid heads, int length, float direction = 1);

struct Attention {
  Grid queries, keys, values;
};
// `shares` gets the attention that each token and head pays to each token of its own sequence.
void attend(const Attention& in, int length, Grid shares, Grid out);
void attend_back(const Attention& in, int length, Grid shares, Grid d_out, const Attention& d_in);

// Gives gate × sigmoid(gate) × up. It keeps the sigmoid in `open`.
void swiglu(Grid gate, Grid up, Grid open, Grid out);
void swiglu_back(Grid gate, Grid up, Grid open, Grid d_out, Grid d_gate, Grid d_up);

}  // namespace seeit::training
