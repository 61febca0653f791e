#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/config.h"
#include "model/matrix.h"
#include "support/token_id.h"

namespace seeit {

constexpr int kPageTokens = kPanelRows;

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

// A sequence holds tokens that have been through the model, with their keys and values. A copy is a fork: it
// shares every page until one of the two writes to it.
struct Sequence {
  TokenIds tokens;
  std::vector<std::shared_ptr<std::byte>> pages;
  std::string edits;  // The key of those that it was run under. Under other edits, its pages would differ.

  int size() const { return static_cast<int>(tokens.size()); }
  Sequence prefix(int length) const;
};

// Hands out pages as sequences grow, up to a budget. It must outlive them, and is for one thread.
class KvCache {
 public:
  KvCache(const ModelConfig& config, Precision precision, std::size_t budget_bytes);

  // Makes room for `count` more tokens in pages that no fork shares. Returns false if the budget forbids it.
  bool reserve(Sequence& sequence, int count);

  KvBlock block(const Sequence& sequence, int page, int layer, int head) const {
    return {sequence.pages[page].get() + (layer * kv_heads_ + head) * layout_.block_bytes(), layout_};
  }

  std::size_t bytes_in_use() const { return pages_in_use_ * page_bytes_; }
  std::size_t bytes_per_token() const { return page_bytes_ / kPageTokens; }
  std::size_t capacity_in_tokens() const { return page_budget_ * kPageTokens; }

 private:
  std::shared_ptr<std::byte> new_page();

  int kv_heads_;
  KvLayout layout_;
  std::size_t page_bytes_;
  std::size_t page_budget_;
  std::size_t pages_in_use_ = 0;
};

}  // namespace seeit
