#pragma once

#include <vector>

#include "model/layer_weights.h"

// Each kind of mixer and MLP, written to be read: one text, no cache, no threads. A test holds the fast ones
// equal to these. They leave out what only one family adds, such as gates on attention and further norms.
namespace seeit::plain {

using Vector = std::vector<float>;
using Text = std::vector<Vector>;  // A vector for each token.

// Each takes the tokens' normed residuals, and gives their heads' outputs, side by side.
Text attention(const Text& text, const Mixer& mixer, const MixerShape& shape, const Rope& rope);
Text convolution(const Text& text, const Mixer& mixer, const MixerShape& shape);
Text delta_net(const Text& text, const Mixer& mixer, const MixerShape& shape);

// Each takes one token's normed residual, and gives what is added to the residual.
Vector mlp(const Vector& token, const Mlp& weights);
Vector experts(const Vector& token, const Experts& weights, int chosen);

Vector normed(const Norm& norm, Vector numbers);

}  // namespace seeit::plain
