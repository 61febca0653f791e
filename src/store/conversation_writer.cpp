#include "store/conversation_writer.h"

#include <sqlite3.h>

#include "store/database.h"

namespace seeit {

WriteResult ConversationWriter::write(const Conversation& conversation, const Changes& changes,
                                      std::chrono::milliseconds patience) {
  try {
    if (!database_) database_.emplace(open_database(store_.database()));
    database_->setBusyTimeout(static_cast<int>(patience.count()));
    Written written;
    written.id = write_changes(*database_, conversation, changes,
                               [&](ConversationId id) { written.claim = store_.claim(id); });
    return written;
  } catch (const SQLite::Exception& failure) {
    return WriteFailure{database_error(store_.database(), failure).what(),
                        failure.getErrorCode() == SQLITE_BUSY};
  } catch (const std::exception& failure) {
    return WriteFailure{explain(failure)};
  }
}

}  // namespace seeit
