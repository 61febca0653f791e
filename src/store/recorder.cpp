#include "store/recorder.h"

#include "store/database.h"

namespace seeit {

void Recorder::turn_to(Claims::Claim claim) {
  claim_ = std::move(claim);
  changes_ = {};
}

void Recorder::added(AnswerId id) {
  changes_.added.insert(id);
  changed(id, 0);
}

std::optional<std::string> Recorder::save(Conversation& conversation) {
  if (changes_.empty()) return std::nullopt;
  std::string problem;
  try {
    if (!database_) database_.emplace(open_database(library_.database()));
    conversation.id = write_changes(*database_, conversation, changes_,
                                    [&](ConversationId id) { claim_ = library_.claim(id); });
    changes_ = {};
    return std::nullopt;
  } catch (const SQLite::Exception& failure) {
    problem = database_error(library_.database(), failure).what();
  } catch (const std::exception& failure) {
    problem = explain(failure);
  }
  if (!conversation.id) claim_.reset();  // Its id is free again.
  return problem;
}

}  // namespace seeit
