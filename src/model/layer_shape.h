#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

// A layer has two steps. Its mixer brings each token news of the tokens before it, and then its MLP works on
// each token alone. These say what kind each step is, and how large.
namespace seeit {

// Attention keeps every token's keys and values. The other two keep a state of fixed size.
enum class MixerKind : std::uint8_t { kAttention, kDeltaNet, kConvolution };
constexpr std::array kMixerKindNames = {"attention", "delta_net", "convolution"};

constexpr int kNoWindow = std::numeric_limits<int>::max();
// A DeltaNet head's memory lies in strips of this many columns, each of which fits the fastest cache.
constexpr int kMemoryStrip = 32;

struct MixerShape {
  MixerKind kind = MixerKind::kAttention;
  int heads = 0;     // A convolution has none, and its `head_size` is its whole width.
  int kv_heads = 0;  // Several heads may share their keys.
  int head_size = 0;

  // For attention:
  int window = kNoWindow;     // How many tokens a token sees, counting itself.
  std::optional<int> rope;    // An index into the model's RoPEs. Unset if the layer has no RoPE.
  float query_scale = 1;      // This is on top of the usual 1 / sqrt(head_size).
  std::optional<int> lender;  // If set, the layer reads the keys and values of that earlier one.
  bool keys_are_values = false;

  // For the other two:
  int taps = 0;      // How many tokens the convolution sees.
  int key_size = 0;  // Only DeltaNet has this.

  bool attends() const { return kind == MixerKind::kAttention; }
  bool keeps_keys() const { return attends() && !lender; }
  int width() const { return std::max(heads, 1) * head_size; }
  int kv_width() const { return kv_heads * (attends() ? head_size : key_size); }
  // The convolution works on this many numbers of each token.
  int channels() const { return 2 * kv_width() + width(); }

  // The state is the convolution's last inputs, and then each head's memory.
  std::size_t history_size() const { return static_cast<std::size_t>(std::max(taps - 1, 0)) * channels(); }
  std::size_t memory_size() const {
    return static_cast<std::size_t>(key_size) * ((head_size + kMemoryStrip - 1) / kMemoryStrip) *
           kMemoryStrip;
  }
  std::size_t state_size() const { return history_size() + heads * memory_size(); }
};

struct LayerShape {
  MixerShape mixer;
  int mlp_width = 0;  // It is 0 in a layer that has only experts.
  bool has_experts = false;
};

// An expert is a small MLP. For each token, a router chooses a few of a layer's experts.
struct ExpertsShape {
  int count = 0;
  int chosen = 0;
  int width = 0;
  bool weights_sum_to_1 = true;  // Otherwise they are the chosen ones' shares of a softmax over all.
};

}  // namespace seeit
