#include "training/pass.h"

#include <cmath>

#include "training/kernels.h"

namespace seeit::training {

// lab 6 begin: Forward: from tokens to odds
Grid Pass::forward(const Parameters& weights, const Batch& batch) {
  space_.start_again();
  const int tokens = static_cast<int>(batch.tokens.size());
  const auto fresh = [&](int width = kWidth) { return space_.zeros(tokens, width); };

  Grid hidden = fresh();
  for (int at = 0; at < tokens; ++at)
    std::ranges::copy(weights.embeddings.row(batch.tokens[at]), hidden.row(at).begin());

  for (int index = 0; index < kLayers; ++index) {
    const Parameters::Layer& layer = weights.layers[index];
    Kept& kept = kept_[index];
    kept.in = hidden;

    // Attention: each token gathers from those before it.
    rms_norm(hidden, layer.attention_norm, kept.normed = fresh());
    linear(kept.normed, layer.query, kept.attention.queries = fresh());
    linear(kept.normed, layer.key, kept.attention.keys = fresh());
    linear(kept.normed, layer.value, kept.attention.values = fresh());
    rope(kept.attention.queries, batch.length);
    rope(kept.attention.keys, batch.length);
    attend(kept.attention, batch.length, kept.shares = fresh(kHeads * batch.length), kept.gathered = fresh());
    linear(kept.gathered, layer.attention_output, kept.middle = space_.copy(hidden));

    // The MLP: each token works on what it now holds.
    rms_norm(kept.middle, layer.mlp_norm, kept.mlp_in = fresh());
    linear(kept.mlp_in, layer.gate, kept.gate = fresh(kMlpWidth));
    linear(kept.mlp_in, layer.up, kept.up = fresh(kMlpWidth));
    swiglu(kept.gate, kept.up, kept.open = fresh(kMlpWidth), kept.activated = fresh(kMlpWidth));
    linear(kept.activated, layer.down, hidden = space_.copy(kept.middle));
  }

  rms_norm(last_ = hidden, weights.final_norm, last_normed_ = fresh());
  linear(last_normed_, weights.embeddings, odds_ = fresh(weights.embeddings.rows));
  for (int at = 0; at < tokens; ++at) softmax(odds_.row(at));
  return odds_;
}

double Pass::loss(const Batch& batch) const {
  double sum = 0;
  for (int at = 0; at < odds_.rows; ++at) sum -= std::log(odds_(at, batch.next[at]));
  return sum / odds_.rows;
}
// lab 6 end

// lab 6 begin: Backward: the same way in reverse, finding how each weight moves the loss
void Pass::backward(const Parameters& weights, const Batch& batch, const Parameters& slopes) {
  const int tokens = odds_.rows;
  const auto fresh = [&](int width = kWidth) { return space_.zeros(tokens, width); };

  // The right token's score should rise, and every other should fall by as much as its odds.
  const Grid d_scores = odds_;
  for (int at = 0; at < tokens; ++at) d_scores(at, batch.next[at]) -= 1;
  for (float& slope : d_scores.all()) slope *= 1 / static_cast<float>(tokens);

  const Grid d_hidden = fresh();
  Grid d_normed = fresh();
  linear_back(last_normed_, weights.embeddings, d_scores, d_normed, slopes.embeddings);
  rms_norm_back(last_, weights.final_norm, d_normed, d_hidden, slopes.final_norm);

  for (int index = kLayers - 1; index >= 0; --index) {
    const Parameters::Layer& layer = weights.layers[index];
    const Parameters::Layer& slope = slopes.layers[index];
    const Kept& kept = kept_[index];

    const Grid d_activated = fresh(kMlpWidth);
    const Grid d_gate = fresh(kMlpWidth);
    const Grid d_up = fresh(kMlpWidth);
    linear_back(kept.activated, layer.down, d_hidden, d_activated, slope.down);
    swiglu_back(kept.gate, kept.up, kept.open, d_activated, d_gate, d_up);
    linear_back(kept.mlp_in, layer.up, d_up, d_normed = fresh(), slope.up);
    linear_back(kept.mlp_in, layer.gate, d_gate, d_normed, slope.gate);
    rms_norm_back(kept.middle, layer.mlp_norm, d_normed, d_hidden, slope.mlp_norm);

    const Grid d_gathered = fresh();
    const Attention d_attention{fresh(), fresh(), fresh()};
    linear_back(kept.gathered, layer.attention_output, d_hidden, d_gathered, slope.attention_output);
    attend_back(kept.attention, batch.length, kept.shares, d_gathered, d_attention);
    rope(d_attention.keys, batch.length, -1);
    rope(d_attention.queries, batch.length, -1);
    linear_back(kept.normed, layer.value, d_attention.values, d_normed = fresh(), slope.value);
    linear_back(kept.normed, layer.key, d_attention.keys, d_normed, slope.key);
    linear_back(kept.normed, layer.query, d_attention.queries, d_normed, slope.query);
    rms_norm_back(kept.in, layer.attention_norm, d_normed, d_hidden, slope.attention_norm);
  }

  for (int at = 0; at < tokens; ++at) {
    for (int column = 0; column < kWidth; ++column)
      slopes.embeddings(batch.tokens[at], column) += d_hidden(at, column);
  }
}
// lab 6 end

}  // namespace seeit::training
