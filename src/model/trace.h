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
      : layers_(config.layers),
        heads_(config.heads),
        length_(length),
        width_(config.width),
        stride_(round_up(length, kPageTokens)),
        hidden_(width_ * layers_),
        now_(stride_ * heads_) {}

  int layers() const { return layers_; }
  int heads() const { return heads_; }

  // Gives the token's hidden state after each layer, made ready to be scored as if that layer were the last.
  const std::vector<float>& hidden() const { return hidden_; }
  // Gives the share of one head's attention that each token got.
  std::span<const float> shares(int layer, int head) const {
    return std::span(by_layer_.at(layer)).subspan(head * stride_, length_);
  }

  // The forward pass writes the current layer's attention and its hidden state through these two.
  float* shares_now(int head) { return &now_[head * stride_]; }
  float* finish_layer(int layer) {
    by_layer_.push_back(now_);
    return &hidden_[layer * width_];
  }

 private:
  int layers_ = 0;
  int heads_ = 0;
  int length_ = 0;
  std::size_t width_ = 0;
  std::size_t stride_ = 0;
  std::vector<float> hidden_;
  std::vector<float> now_;
  std::vector<std::vector<float>> by_layer_;
};

}  // namespace seeit
