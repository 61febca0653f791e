#include "model/read_layer.h"

#include <cmath>

namespace seeit {
namespace {

// A norm with nothing learned in it.
Norm fixed_norm(int size, float gain, float epsilon) {
  return {.epsilon = epsilon, .gain = std::vector(size, gain)};
}

class LayerReader {
 public:
  LayerReader(TensorReader& reader, const ModelConfig& config, int index, Layer& layer)
      : reader_(reader), config_(config), index_(index), layer_(layer) {}

  void read() {
    using enum PlacedTensor::Part;
    reader_.enter(shape_.attends() ? kAttention : kRecurrent, index_);
    mixer_.norm = reader_.norm(names_.mixer_norm, width_);
    if (shape_.kind == MixerKind::kAttention) read_attention();
    if (shape_.kind == MixerKind::kDeltaNet) read_delta_net();
    if (shape_.kind == MixerKind::kConvolution) read_convolution();
    // This norm has the name that other families give to the MLP's, so it is taken first.
    if (design_.normalizes_updates) mixer_.update_norm = reader_.norm(names_.mixer_update_norm, width_);

    reader_.enter(kMlp, index_);
    layer_.mlp_norm = reader_.norm(names_.mlp_norm, width_);
    if (const int size = config_.shapes[index_].mlp_width; size > 0) {
      reader_.linear(layer_.mlp.up, names_.mlp_up, {up_rows(size), width_, design_.mlp_bias});
      reader_.linear(layer_.mlp.down, names_.mlp_down, {{width_}, size, design_.mlp_bias});
    }
    reader_.enter(kExperts, index_);
    if (config_.shapes[index_].has_experts) read_experts();
    if (design_.normalizes_updates) layer_.mlp_update_norm = reader_.norm(names_.mlp_update_norm, width_);

    reader_.enter(kEmbeddings, index_);
    if (const int size = config_.layer_embedding_size; size > 0) {
      reader_.linear(layer_.embedding.up, names_.layer_embedding_gate, {{size}, width_});
      reader_.linear(layer_.embedding.down, names_.layer_embedding_output, {{width_}, size});
      layer_.embedding_update_norm = reader_.norm(names_.layer_embedding_update_norm, width_);
    }
    reader_.enter(kNorms, index_);
    if (design_.scales_residual) layer_.residual_scale = reader_.numbers(names_.residual_scale, {1})[0];
  }

 private:
  std::vector<int> up_rows(int size) const { return {config_.mlp_up_width(size) - size, size}; }

  void read_attention() {
    // Published files also have keys and values for the layers that borrow theirs.
    reader_.linear(mixer_.inputs, names_.qkv,
                   {.rows = config_.mixer_inputs(shape_),
                    .columns = width_,
                    .has_bias = design_.qkv_bias,
                    .spare_rows = shape_.lender ? 2 * shape_.kv_width() : 0});
    if (design_.normalizes_queries_and_keys) {
      mixer_.query_norm = reader_.norm(names_.query_norm, shape_.head_size);
      if (shape_.lender) reader_.pass_over(names_.key_norm);
      if (!shape_.lender) mixer_.key_norm = reader_.norm(names_.key_norm, shape_.head_size);
    }
    if (design_.normalizes_values) mixer_.value_norm = fixed_norm(shape_.head_size, 1, config_.norm_epsilon);
    reader_.linear(mixer_.output, names_.attention_output,
                   {{width_}, shape_.width(), design_.attention_output_bias});
  }

  // The file has a row of taps for each channel.
  void read_taps(TensorNames::Name name) {
    const std::size_t channels = shape_.channels();
    const std::vector<float> stored = reader_.numbers(name, {shape_.channels(), shape_.taps});
    mixer_.taps.resize(stored.size());
    for (std::size_t at = 0; at < stored.size(); ++at)
      mixer_.taps[at % shape_.taps * channels + at / shape_.taps] = stored[at];
    mixer_.tap_bias = design_.convolution_bias ? reader_.numbers(name, {shape_.channels()}, ".bias")
                                               : std::vector<float>(channels);
  }

  void read_delta_net() {
    reader_.linear(mixer_.inputs, names_.delta_inputs, {{shape_.channels(), shape_.width()}, width_});
    reader_.linear(mixer_.inputs, names_.delta_rates,
                   {.rows = {shape_.heads, shape_.heads}, .columns = width_, .stays_exact = true});
    read_taps(names_.delta_taps);
    // Keys get a length of 1, and queries one of 1 / sqrt(size).
    const auto size = static_cast<float>(shape_.key_size);
    mixer_.query_norm = fixed_norm(shape_.key_size, 1 / size, 1e-6F / size);
    mixer_.key_norm = fixed_norm(shape_.key_size, 1 / std::sqrt(size), 1e-6F / size);
    mixer_.decay_rates = reader_.numbers(names_.delta_decay, {shape_.heads});
    for (float& rate : mixer_.decay_rates) rate = names_.converts_delta_net ? -rate : std::exp(rate);
    mixer_.decay_bias = reader_.numbers(names_.delta_decay_bias, {shape_.heads});
    mixer_.head_norm = reader_.norm(names_.delta_norm, shape_.head_size);
    const int group = shape_.heads / shape_.kv_heads;
    for (int head = 0; names_.converts_delta_net && group > 1 && head < shape_.heads; ++head)
      mixer_.stored_heads.push_back(head % group * shape_.kv_heads + head / group);
    reader_.linear(mixer_.output, names_.delta_output, {{width_}, shape_.width()});
  }

  void read_convolution() {
    reader_.linear(mixer_.inputs, names_.convolution_inputs,
                   {{3 * width_}, width_, design_.convolution_bias});
    read_taps(names_.convolution_taps);
    reader_.linear(mixer_.output, names_.convolution_output, {{width_}, width_, design_.convolution_bias});
  }

  void read_experts() {
    const ExpertsShape& shape = config_.experts;
    Experts& experts = layer_.experts;
    reader_.linear(experts.router, names_.router,
                   {.rows = {shape.count}, .columns = width_, .stays_exact = true});
    experts.all.resize(shape.count);
    reader_.experts(experts.all, &Mlp::up, names_.experts_up, {up_rows(shape.width), width_});
    reader_.experts(experts.all, &Mlp::down, names_.experts_down, {{width_}, shape.width});
    if (design_.gates_mlp_beside_experts) {
      reader_.linear(experts.mlp_gate, names_.gate_beside_experts,
                     {.rows = {1}, .columns = width_, .stays_exact = true});
    }
    if (!design_.normalizes_experts) return;
    experts.router_norm = reader_.norm(names_.router_gain, width_);
    for (float& gain : experts.router_norm.gain) gain /= std::sqrt(static_cast<float>(width_));
    experts.scales = reader_.numbers(names_.expert_scales, {shape.count});
    experts.norm = reader_.norm(names_.experts_norm, width_);
    experts.output_norm = reader_.norm(names_.experts_output_norm, width_);
    experts.mlp_output_norm = reader_.norm(names_.norm_beside_experts, width_);
  }

  TensorReader& reader_;
  const ModelConfig& config_;
  int index_;
  Layer& layer_;
  const TensorNames& names_ = reader_.names();
  const LayerDesign& design_ = config_.layer;
  const MixerShape& shape_ = config_.mixer(index_);
  Mixer& mixer_ = layer_.mixer;
  int width_ = config_.width;
};

}  // namespace

void read_layer(TensorReader& reader, const ModelConfig& config, int index, Layer& layer) {
  LayerReader(reader, config, index, layer).read();
}

}  // namespace seeit
