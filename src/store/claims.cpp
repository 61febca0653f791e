#include "store/claims.h"

#include "support/error.h"

namespace seeit {

File& Claims::file() {
  if (!file_) make_private(file_.emplace(path_, File::Mode::kAppend).path());
  return *file_;
}

Claims::Claim Claims::claim(ConversationId id) {
  const Lock lock(mutex_);
  if (!file().try_lock_byte(id)) {
    throw Error(Error::Kind::kConflict,
                "This conversation is open in another See It Think. Start a new one there, or close it.");
  }
  ++holders_[id];
  return {this, [this, id](void*) {
            const Lock releasing(mutex_);
            if (--holders_[id] == 0) file().unlock_byte(id);
          }};
}

bool Claims::is_first() {
  const Lock lock(mutex_);
  return file().try_lock_byte(0);  // No conversation has this id.
}

}  // namespace seeit
