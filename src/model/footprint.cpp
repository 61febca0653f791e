#include "model/footprint.h"

#include <numeric>

namespace seeit {
namespace {

using Count = std::uint64_t;

Count norm_weights(const ModelConfig& config, Count size) {
  return (config.layer.norm == NormKind::kLayer ? 2 : 1) * size;
}

Count mixer_weights(const ModelConfig& config, const MixerShape& mixer) {
  const LayerDesign& design = config.layer;
  const std::vector<int> rows = config.mixer_inputs(mixer);
  const Count inputs = std::reduce(rows.begin(), rows.end(), Count{0});
  const Count width = config.width;
  const Count common = width * (inputs + mixer.width()) + static_cast<Count>(mixer.taps) * mixer.channels();
  if (mixer.kind == MixerKind::kDeltaNet) return common + 2 * mixer.heads + mixer.head_size;
  if (mixer.kind == MixerKind::kConvolution)
    return common + (design.convolution_bias ? inputs + 2 * width : 0);
  const Count norms = design.normalizes_queries_and_keys ? (mixer.lender ? 1 : 2) : 0;
  return common + (design.qkv_bias ? inputs : 0) + (design.attention_output_bias ? width : 0) +
         norms * norm_weights(config, mixer.head_size);
}

Count mlp_weights(const ModelConfig& config, int mlp_width) {
  const Count up = config.mlp_up_width(mlp_width);
  return config.width * (up + mlp_width) + (config.layer.mlp_bias ? up + config.width : 0);
}

Count experts_weights(const ModelConfig& config) {
  const Count count = config.experts.count;
  const Count width = config.width;
  return count * (width + mlp_weights(config, config.experts.width)) +
         (config.layer.normalizes_experts ? 4 * width + count : 0) +
         (config.layer.gates_mlp_beside_experts ? width : 0);
}

}  // namespace

Footprint footprint_of(const ModelConfig& config) {
  const Count width = config.width;
  Footprint all{.weights = width * config.vocabulary * (config.tied_output ? 1 : 2) +
                           (config.learns_positions ? width * config.trained_context : 0) +
                           norm_weights(config, width)};
  for (const auto& [mixer, mlp_width, has_experts] : config.shapes) {
    all.weights += mixer_weights(config, mixer) + mlp_weights(config, mlp_width) +
                   (config.layer.normalizes_updates ? 4 : 2) * norm_weights(config, width) +
                   (config.layer.scales_residual ? 1 : 0);
    if (has_experts) {
      all.weights += experts_weights(config);
      all.idle += (config.experts.count - config.experts.chosen) * mlp_weights(config, config.experts.width);
    }
    if (mixer.keeps_keys()) all.kv_numbers += 2 * mixer.kv_width();
    all.state_numbers += mixer.state_size();
  }
  if (const Count size = config.layer_embedding_size; size > 0) {
    all.layer_rows = size * config.layers * config.vocabulary;
    all.weights += all.layer_rows + config.layers * (3 * size + 1) * width + size;
  }
  return all;
}

}  // namespace seeit
