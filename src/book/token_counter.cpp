#include "book/token_counter.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxRemembered = 500'000;

}  // namespace

int TokenCounter::remembered(std::string_view text, bool roughly) const {
  const std::size_t hash = std::hash<std::string_view>()(text) + (roughly ? 1 : 0);
  Lock lock(mutex_);
  if (const auto known = by_hash_.find(hash); known != by_hash_.end()) return known->second;
  lock.unlock();
  const int tokens = roughly ? model_.tokenizer.count_roughly(text)
                             : static_cast<int>(model_.tokenizer.encode_plain(text).size());
  lock.lock();
  if (by_hash_.size() == kMaxRemembered) by_hash_.clear();
  return by_hash_[hash] = tokens;
}

}  // namespace seeit
