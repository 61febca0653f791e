#pragma once

#include <span>

#include "model/kv_cache.h"

namespace seeit {

// With a query, one head of one token looks back over the first `length` tokens.
struct Query {
  const float* vector = nullptr;
  int length = 0;
  float* output = nullptr;
  float* shares = nullptr;  // If set, it gets the softmax. It needs `length` numbers, rounded up to a page.
};

// output = softmax(query . keys / sqrt(head_size)) . values, for queries that share one head's blocks.
// An output depends on its own query alone, to the last bit. A query sees only the last `window` of its
// tokens.
void attend(std::span<const Query> queries, std::span<const KvBlock> blocks, int window = kNoWindow);

}  // namespace seeit
