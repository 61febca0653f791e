#pragma once

#include <span>
#include <vector>

#include "model/config.h"
#include "model/kv_cache.h"

namespace seeit {

// A trace records what happened to one token on its way through the layers.
class Trace {
 public:
  Trace() = default;
  // `length` counts the token itself and all before it.
  Trace(const ModelConfig& config, int length)
      : length_(length),
        width_(config.width),
        stride_(round_up(length, kPageTokens)),
        hidden_(width_ * config.layers) {
    for (const LayerShape& shape : config.shapes)
      by_layer_.emplace_back(shape.mixer.attends() ? stride_ * shape.mixer.heads : 0);
  }

  int layers() const { return static_cast<int>(by_layer_.size()); }
  // A layer with no attention has none.
  int heads(int layer) const { return static_cast<int>(by_layer_.at(layer).size() / stride_); }

  // Gives the token's hidden state after each layer, made ready to be scored as if that layer were the last.
  const std::vector<float>& hidden() const { return hidden_; }
  // Gives the share of one head's attention that each token got.
  std::span<const float> shares(int layer, int head) const {
    return std::span(by_layer_.at(layer)).subspan(head * stride_, length_);
  }

  // The forward pass writes through these two.
  float* shares_to_fill(int layer, int head) { return &by_layer_[layer][head * stride_]; }
  float* hidden_to_fill(int layer) { return &hidden_[layer * width_]; }

 private:
  int length_ = 0;
  std::size_t width_ = 0;
  std::size_t stride_ = 0;
  std::vector<float> hidden_;
  std::vector<std::vector<float>> by_layer_;
};

}  // namespace seeit
