#pragma once

#include <list>
#include <span>

#include "model/kv_cache.h"

namespace seeit {

int common_prefix(std::span<const TokenId> a, std::span<const TokenId> b);

// The sequences of recent answers, so that a follow-up or a branch runs only what is new.
class PrefixCache {
 public:
  explicit PrefixCache(const KvCache& cache) : cache_(cache) {}

  void remember(Sequence sequence);
  // Returns false if there was nothing to forget.
  bool forget_oldest();

  const std::list<Sequence>& sequences() const { return sequences_; }

 private:
  const KvCache& cache_;
  std::list<Sequence> sequences_;  // The newest comes first.
};

}  // namespace seeit
