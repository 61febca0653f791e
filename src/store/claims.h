#pragma once

#include <map>
#include <memory>
#include <optional>

#include "conversation/conversation.h"
#include "support/files.h"
#include "support/mutex.h"

namespace seeit {

// Several copies of the program can share a database, but only one at a time may change a conversation.
// A claim is a lock on one byte of a file, so the system lifts it even after a crash.
class Claims {
 public:
  using Claim = std::shared_ptr<void>;

  explicit Claims(fs::path file) : path_(std::move(file)) {}

  // Holds until the last copy of the result is gone. Throws if another program has it.
  Claim claim(ConversationId id);
  // False if another copy of the program came first, and is still running.
  bool is_first();

 private:
  File& file() REQUIRES(mutex_);

  fs::path path_;
  Mutex mutex_;
  std::optional<File> file_ GUARDED_BY(mutex_);
  std::map<ConversationId, int> holders_ GUARDED_BY(mutex_);
};

}  // namespace seeit
