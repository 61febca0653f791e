#pragma once

#include "store/conversation_store.h"

namespace seeit {

// Writes a conversation that the database would not take to a file that can be imported later: beside the
// database or, if that disk refuses too, in the system's temporary folder. Throws if neither works.
fs::path write_rescue_file(const ConversationStore& store, const Conversation& conversation);

}  // namespace seeit
