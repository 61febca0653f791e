#pragma once

#include <string_view>
#include <unordered_map>

#include "book/book.h"
#include "support/mutex.h"

namespace seeit {

// Counts the tokens of a text, and caches the count, because a long history is counted at every keystroke.
// Any thread may call it.
class TokenCounter {
 public:
  explicit TokenCounter(ModelText model) : model_(model) {}

  const ModelText& model() const { return model_; }
  int count(std::string_view text) const { return remembered(text, false); }
  // The history and the notes use this. It estimates where an exact count would be a request to an engine.
  int count_roughly(std::string_view text) const { return remembered(text, true); }

 private:
  int remembered(std::string_view text, bool roughly) const;

  ModelText model_;
  mutable Mutex mutex_;
  mutable std::unordered_map<std::size_t, int> by_hash_ GUARDED_BY(mutex_);
};

}  // namespace seeit
