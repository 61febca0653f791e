#include "engine/builtin/prefix_cache.h"

#include <algorithm>

namespace seeit {
namespace {

constexpr std::size_t kMaxSequences = 32;

}  // namespace

int common_prefix(std::span<const TokenId> a, std::span<const TokenId> b) {
  return static_cast<int>(std::ranges::mismatch(a, b).in1 - a.begin());
}

void PrefixCache::remember(Sequence sequence) {
  for (auto known = sequences_.begin(); known != sequences_.end();) {
    const int shared = known->edits == sequence.edits ? common_prefix(known->tokens, sequence.tokens) : -1;
    if (shared == sequence.size()) {
      known->adopt_states(sequence);
      cache_.thin_states(*known, sequence.size());
      return sequences_.splice(sequences_.begin(), sequences_, known);
    }
    if (shared == known->size()) sequence.adopt_states(*known);
    known = shared == known->size() ? sequences_.erase(known) : std::next(known);
  }
  cache_.thin_states(sequence, sequence.size());
  sequences_.push_front(std::move(sequence));
  if (sequences_.size() > kMaxSequences) forget_oldest();
}

bool PrefixCache::forget_oldest() {
  if (sequences_.empty()) return false;
  sequences_.pop_back();
  return true;
}

}  // namespace seeit
