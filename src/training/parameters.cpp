#include "training/parameters.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace seeit::training {

Parameters::Parameters(Numbers& numbers, int vocabulary) {
  float* next = numbers.data();
  const auto take = [&](const std::string& name, int rows, int columns) {
    const Grid grid = all.emplace_back(Named{"model." + name + ".weight", {next, rows, columns}}).grid;
    next += grid.all().size();
    return grid;
  };
  embeddings = take("embed_tokens", vocabulary, kWidth);
  for (int index = 0; Layer& layer : layers) {
    const std::string prefix = fmt::format("layers.{}.", index++);
    layer = {.attention_norm = take(prefix + "input_layernorm", 1, kWidth),
             .query = take(prefix + "self_attn.q_proj", kWidth, kWidth),
             .key = take(prefix + "self_attn.k_proj", kWidth, kWidth),
             .value = take(prefix + "self_attn.v_proj", kWidth, kWidth),
             .attention_output = take(prefix + "self_attn.o_proj", kWidth, kWidth),
             .mlp_norm = take(prefix + "post_attention_layernorm", 1, kWidth),
             .gate = take(prefix + "mlp.gate_proj", kMlpWidth, kWidth),
             .up = take(prefix + "mlp.up_proj", kMlpWidth, kWidth),
             .down = take(prefix + "mlp.down_proj", kWidth, kMlpWidth)};
  }
  final_norm = take("norm", 1, kWidth);
}

Numbers random_weights(int vocabulary, std::uint32_t seed) {
  // Small embeddings make the first guesses even. With matrices that small, attention would be slow to start.
  constexpr float kLargestEmbedding = 0.035F;
  constexpr float kLargest = 0.12F;
  Numbers numbers(static_cast<std::size_t>(kWidth) *
                  (vocabulary + kLayers * (2 + 4 * kWidth + 3 * kMlpWidth) + 1));
  // The standard fixes this generator's output, but not that of its distributions.
  std::mt19937 dice(seed);
  for (const auto& [name, grid] : Parameters(numbers, vocabulary).all) {
    const float largest = grid.data == numbers.data() ? kLargestEmbedding : kLargest;
    for (float& weight : grid.all())
      weight = grid.rows == 1 ? 1 : largest * (std::ldexp(static_cast<float>(dice()), -31) - 1);
  }
  return numbers;
}

}  // namespace seeit::training
