#include "model/kv_cache.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "model/kernels/pointwise.h"

namespace seeit {
namespace {

constexpr std::align_val_t kCacheLine{64};

template <class Number>
void scatter(const KvBlock& block, int slot, const Number* key, const Number* value) {
  const int size = block.layout().head_size;
  for (int i = 0; i < size; ++i) block.keys<Number>()[i * kPageTokens + slot] = key[i];
  for (int first = 0; first < size; first += kPanelRows) {
    std::copy_n(value + first, std::min(kPanelRows, size - first),
                block.values<Number>() + first * kPageTokens + slot * kPanelRows);
  }
}

}  // namespace

void KvBlock::store(int slot, const float* key, const float* value) const {
  if (layout_.floats) {
    key_scales()[slot] = value_scales()[slot] = 1;
    return scatter(*this, slot, key, value);
  }
  const int size = layout_.head_size;
  thread_local std::vector<std::int16_t> rounded;
  rounded.resize(2 * size);
  key_scales()[slot] = round_to_int16(key, size, rounded.data());
  value_scales()[slot] = round_to_int16(value, size, &rounded[size]);
  scatter(*this, slot, rounded.data(), &rounded[size]);
}

Sequence Sequence::prefix(int length) const {
  return {.tokens = {tokens.begin(), tokens.begin() + length},
          .pages = {pages.begin(), pages.begin() + divide_up(length, kPageTokens)},
          .edits = edits};
}

KvCache::KvCache(const ModelConfig& config, Precision precision, std::size_t budget_bytes)
    : kv_heads_(config.kv_heads),
      layout_{.head_size = config.head_size, .floats = precision == Precision::kFull},
      page_bytes_(layout_.block_bytes() * kv_heads_ * config.layers),
      page_budget_(budget_bytes / page_bytes_) {}

bool KvCache::reserve(Sequence& sequence, int count) {
  auto& pages = sequence.pages;
  const std::size_t needed = divide_up(sequence.size() + count, kPageTokens);
  for (std::size_t index = sequence.size() / kPageTokens; index < needed; ++index) {
    if (index < pages.size() && pages[index].use_count() == 1) continue;
    if (pages_in_use_ == page_budget_) return false;
    std::shared_ptr<std::byte> page = new_page();
    if (index < pages.size()) {
      std::memcpy(page.get(), pages[index].get(), page_bytes_);
      pages[index] = std::move(page);
    } else {
      std::memset(page.get(), 0, page_bytes_);
      pages.push_back(std::move(page));
    }
  }
  return true;
}

std::shared_ptr<std::byte> KvCache::new_page() {
  auto* memory = static_cast<std::byte*>(::operator new(page_bytes_, kCacheLine));
  ++pages_in_use_;
  return {memory, [this](std::byte* page) {
            ::operator delete(page, kCacheLine);
            --pages_in_use_;
          }};
}

}  // namespace seeit
