#include "model/kv_cache.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "model/kernels/pointwise.h"
#include "support/files.h"

namespace seeit {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr std::size_t kStatesAlwaysKept = 8;  // Of each kind.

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

KvCache::KvCache(const ModelConfig& config, Precision precision, std::size_t budget_bytes)
    : budget_(budget_bytes) {
  for (const LayerShape& shape : config.shapes) {
    const MixerShape& mixer = shape.mixer;
    const KvLayout layout{.head_size = mixer.head_size, .floats = precision == Precision::kFull};
    places_.push_back(mixer.lender ? places_[*mixer.lender]
                                   : LayerPlace{layout, page_bytes_, state_bytes_ / sizeof(float)});
    if (mixer.keeps_keys()) page_bytes_ += layout.block_bytes() * mixer.kv_heads;
    state_bytes_ += mixer.state_size() * sizeof(float);
  }
  page_bytes_ = std::max<std::size_t>(page_bytes_, kPageTokens);  // A model may have no attention at all.
}

bool KvCache::reserve(Sequence& sequence, int count) {
  auto& pages = sequence.pages;
  const std::size_t needed = divide_up(sequence.size() + count, kPageTokens);
  for (std::size_t index = sequence.size() / kPageTokens; index < needed; ++index) {
    if (index < pages.size() && pages[index].use_count() == 1) continue;
    if (!has_room(page_bytes_)) return false;
    std::shared_ptr<std::byte> page = new_page();
    if (index < pages.size()) {
      std::memcpy(page.get(), pages[index].get(), page_bytes_);
      pages[index] = std::move(page);
    } else {
      std::memset(page.get(), 0, page_bytes_);
      pages.push_back(std::move(page));
    }
  }
  return state_bytes_ == 0 || reserve_state(sequence, count);
}

// The state to be written is given its new length at once, so that no other sequence borrows it meanwhile.
bool KvCache::reserve_state(Sequence& sequence, int count) {
  sequence.is_recurrent = true;
  const KeptState* latest = sequence.latest();
  std::shared_ptr<std::byte> memory;
  if (latest != nullptr && latest->memory.use_count() == 1) {
    memory = latest->memory;
  } else {
    if (!has_room(state_bytes_)) return false;
    memory = new_state();
    if (sequence.size() > 0) std::memcpy(memory.get(), sequence.states.back().memory.get(), state_bytes_);
  }
  std::erase_if(sequence.states,
                [](const KeptState& state) { return state.kind == KeptState::Kind::kLatest; });
  sequence.add_state({.length = sequence.size() + count, .memory = std::move(memory)});
  return true;
}

bool KvCache::keep_state(Sequence& sequence, int length, KeptState::Kind kind) {
  if (!has_room(state_bytes_)) return false;
  sequence.add_state({length, kind, new_state()});
  thin_states(sequence, length);
  return true;
}

// Small states are all kept, so long as they take no more room than the keys and values do.
void KvCache::thin_states(Sequence& sequence, int focus) const {
  if (state_bytes_ == 0) return;
  const std::size_t most =
      std::max(kStatesAlwaysKept, sequence.pages.size() * page_bytes_ / state_bytes_ / 2);
  for (const auto kind : {KeptState::Kind::kBoundary, KeptState::Kind::kBetween})
    sequence.thin_states(kind, most, focus);
}

std::shared_ptr<std::byte> KvCache::new_state() {
  const std::shared_ptr<std::byte> zeros = allocate_pages(state_bytes_);
  in_use_ += state_bytes_;
  return {zeros.get(), [this, pages = zeros](std::byte* /*state*/) mutable {
            pages.reset();
            in_use_ -= state_bytes_;
          }};
}

std::shared_ptr<std::byte> KvCache::new_page() {
  auto* memory = static_cast<std::byte*>(::operator new(page_bytes_, kCacheLine));
  in_use_ += page_bytes_;
  return {memory, [this](std::byte* page) {
            ::operator delete(page, kCacheLine);
            in_use_ -= page_bytes_;
          }};
}

}  // namespace seeit
