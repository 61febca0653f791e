#pragma once

#include <SQLiteCpp/Database.h>

#include <functional>
#include <map>
#include <set>

#include "conversation/conversation.h"

namespace seeit {

// What a conversation has that the database does not.
struct Changes {
  std::set<AnswerId> added;
  std::map<AnswerId, int> answers;  // With the position of the first token that is not stored.
  std::set<NoteId> notes;
  bool view = false;  // The shown answer or the set-up.

  static Changes all_of(const Conversation& conversation);
  bool empty() const { return answers.empty() && notes.empty() && !view; }
  void add(const Changes& more);
};

// Writes all the changes or none. `conversation` need hold only the answers and notes that changed. A new
// conversation gets its id, which `on_new` hears before anyone else can see it.
ConversationId write_changes(SQLite::Database& database, const Conversation& conversation,
                             const Changes& changes, const std::function<void(ConversationId)>& on_new);

}  // namespace seeit
