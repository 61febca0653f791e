#include "model/layers/delta_net.h"

#include <cmath>

#include "model/kernels/delta_rule.h"
#include "model/kernels/pointwise.h"
#include "model/layers/convolution.h"

namespace seeit {
namespace {

// Gives the share of its memory that a head keeps. Less than a trace would only make denormal numbers.
float share_kept(float input, float rate) {
  constexpr float kLeastExponent = -50;
  const float softplus = std::max(input, 0.0F) + std::log1p(std::exp(-std::abs(input)));
  return -rate * softplus < kLeastExponent ? 0 : std::exp(-rate * softplus);
}

void run_delta_head(const Batch& batch, const Mixer& mixer, int layer, const Run& run, int head) {
  const MixerShape& shape = batch.config.mixer(layer);
  const int own = mixer.stored(head);
  const int key_at = head / (shape.heads / shape.kv_heads) * shape.key_size;
  const std::size_t memory_at = shape.history_size() + head * shape.memory_size();
  // After a token's queries, keys and values come the heads' gates, then their strengths, then their decays.
  const auto gates = [&](int row) { return batch.rows.wide[row] + shape.channels(); };

  thread_local std::vector<DeltaStep> steps;
  steps.clear();
  for (int row = run.first; row < run.end; ++row) {
    const float* mixed = batch.rows.spare[row];
    const float* rates = gates(row) + shape.width();
    float* kept = batch.places[row].kept_state;
    steps.push_back(
        {.query = mixed + key_at,
         .key = mixed + shape.kv_width() + key_at,
         .value = mixed + 2 * shape.kv_width() + own * shape.head_size,
         .decay = share_kept(rates[shape.heads + own] + mixer.decay_bias[own], mixer.decay_rates[own]),
         .strength = sigmoid(rates[own]),
         .output = batch.rows.inner[row] + head * shape.head_size,
         .copy = kept == nullptr ? nullptr : kept + batch.cache.state_offset(layer) + memory_at});
  }
  delta_rule(steps, shape.key_size, shape.head_size, run.state + memory_at);
  for (int row = run.first; const DeltaStep& step : steps) {
    normalize(mixer.head_norm, step.output, step.output);
    swiglu(gates(row++) + own * shape.head_size, step.output, shape.head_size, step.output);
  }
}

}  // namespace

void run_delta_net(const Batch& batch, const Mixer& mixer, int layer) {
  const MixerShape& shape = batch.config.mixer(layer);
  Rows& mixed = batch.rows.spare;
  batch.project(mixer.inputs, batch.rows.normed, batch.rows.wide);
  convolve_tokens(batch, mixer, layer, mixed);
  batch.for_each_row([&](int row) {
    sigmoid_gate(mixed[row], mixed[row], shape.channels(), mixed[row]);  // This is SiLU.
    for (int head = 0; head < 2 * shape.kv_heads; ++head) {
      float* vector = mixed[row] + head * shape.key_size;
      normalize(head < shape.kv_heads ? mixer.query_norm : mixer.key_norm, vector, vector);
    }
  });
  batch.rows.inner.reshape(batch.count(), shape.width());
  const std::vector<Run> runs = batch.runs(layer);
  batch.pool.run(static_cast<int>(runs.size()) * shape.heads, [&](int task) {
    run_delta_head(batch, mixer, layer, runs[task / shape.heads], task % shape.heads);
  });
}

}  // namespace seeit
