#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/config.h"
#include "model/matrix.h"
#include "model/sequence.h"

namespace seeit {

// Keys and values are held as 16-bit whole numbers with a scale for each token. That keeps 15 bits of a large
// value, where float16 keeps 11. Full precision holds them as floats, because even 15 bits move the odds by
// 0.0006, which is too much of the 0.001 that it promises.
struct KvLayout {
  int head_size = 0;
  bool floats = false;

  std::size_t number_bytes() const { return floats ? sizeof(float) : sizeof(std::int16_t); }
  std::size_t block_bytes() const {
    return kPageTokens * (2 * sizeof(float) + number_bytes() * (head_size + round_up(head_size, kPanelRows)));
  }
};

// A block holds one head's keys and values for 16 tokens. Keys are laid out [dimension][token] and values [16
// dimensions][token][dimension], so that both are panels in the sense of matrix.h.
class KvBlock {
 public:
  KvBlock(std::byte* data, KvLayout layout) : data_(data), layout_(layout) {}

  const KvLayout& layout() const { return layout_; }
  float* key_scales() const { return reinterpret_cast<float*>(data_); }
  float* value_scales() const { return key_scales() + kPageTokens; }
  template <class Number>
  Number* keys() const {
    return reinterpret_cast<Number*>(value_scales() + kPageTokens);
  }
  template <class Number>
  Number* values() const {
    return keys<Number>() + kPageTokens * layout_.head_size;
  }

  void store(int slot, const float* key, const float* value) const;

 private:
  std::byte* data_;
  KvLayout layout_;
};

// Hands out pages and states as sequences grow, up to a budget. It must outlive them, and is for one thread.
class KvCache {
 public:
  KvCache(const ModelConfig& config, Precision precision, std::size_t budget_bytes);

  // Makes room for a pass of `count` more tokens, in memory that no fork shares. That pass must come next.
  // Returns false if the budget forbids it.
  bool reserve(Sequence& sequence, int count);
  // Has that pass also keep the state after `length` tokens. Returns false if the budget forbids it.
  bool keep_state(Sequence& sequence, int length, KeptState::Kind kind);
  // Drops states that a sequence has too many of.
  void thin_states(Sequence& sequence, int focus) const;

  KvBlock block(const Sequence& sequence, int page, int layer, int head) const {
    const LayerPlace& place = places_[layer];
    return {sequence.pages[page].get() + place.page_offset + head * place.layout.block_bytes(), place.layout};
  }
  // Says where a layer's numbers begin in a state.
  std::size_t state_offset(int layer) const { return places_[layer].state_offset; }

  std::size_t bytes_in_use() const { return in_use_; }
  std::size_t bytes_per_token() const { return page_bytes_ / kPageTokens; }
  std::size_t state_bytes() const { return state_bytes_; }
  std::size_t capacity_in_tokens() const {
    return (budget_ - std::min(budget_, state_bytes_)) / page_bytes_ * kPageTokens;
  }

 private:
  struct LayerPlace {
    KvLayout layout;
    std::size_t page_offset = 0;
    std::size_t state_offset = 0;
  };

  bool has_room(std::size_t bytes) const { return bytes <= budget_ - in_use_; }
  std::shared_ptr<std::byte> new_page();
  std::shared_ptr<std::byte> new_state();
  bool reserve_state(Sequence& sequence, int count);

  std::vector<LayerPlace> places_;
  std::size_t page_bytes_ = 0;
  std::size_t state_bytes_ = 0;
  std::size_t budget_;
  std::size_t in_use_ = 0;
};

}  // namespace seeit
