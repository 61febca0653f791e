#include "model/layers/convolution.h"

#include "model/kernels/pointwise.h"

namespace seeit {

void convolve_tokens(const Batch& batch, const Mixer& mixer, int layer, Rows& out) {
  const MixerShape& shape = batch.config.mixer(layer);
  const std::ptrdiff_t channels = shape.channels();
  const int remembered = shape.taps - 1;
  const std::vector<Run> runs = batch.runs(layer);
  const auto input_at = [&](const Run& run, int row) -> const float* {
    return row >= run.first ? batch.rows.wide[row] : run.state + (remembered + row - run.first) * channels;
  };

  out.reshape(batch.count(), shape.channels());
  batch.for_each_row([&](int row) {
    const Run& run = *std::ranges::upper_bound(runs, row, {}, &Run::end);
    std::ranges::copy(mixer.tap_bias, out[row]);
    for (int tap = 0; tap < shape.taps; ++tap)
      add_products_to(out[row], input_at(run, row - remembered + tap), &mixer.taps[tap * channels],
                      out.width());
  });

  for (const Run& run : runs) {
    const auto remember = [&](int last, float* history) {
      for (int slot = 0; slot < remembered; ++slot)
        std::copy_n(input_at(run, last + 1 - remembered + slot), channels, history + slot * channels);
    };
    for (int row = run.first; row < run.end; ++row) {
      if (float* kept = batch.places[row].kept_state) remember(row, kept + batch.cache.state_offset(layer));
    }
    remember(run.end - 1, run.state);
  }
}

void run_convolution(const Batch& batch, const Mixer& mixer, int layer) {
  const int width = batch.config.width;
  Rows& inputs = batch.rows.wide;  // The first gate, the second gate, and the values.
  batch.project(mixer.inputs, batch.rows.normed, inputs);
  batch.for_each_row([&](int row) { multiply_by(inputs[row], inputs[row] + 2 * width, width); });
  convolve_tokens(batch, mixer, layer, batch.rows.inner);
  batch.for_each_row([&](int row) { multiply_by(batch.rows.inner[row], inputs[row] + width, width); });
}

}  // namespace seeit
