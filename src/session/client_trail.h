#pragma once

#include <optional>

#include "session/open_conversation.h"

// A client sends its whole chat each time, trimmed as it sees fit. This finds the thread between its
// requests.
namespace seeit {

struct ClientTrail {
  std::optional<AnswerId> parent;  // The answer that the request goes on from.
  int exchanges_gone = 0;          // How many of the exchanges down to the parent it no longer holds.
  FellOut fell_out;
};

// `request` has its book, and no tokens yet.
ClientTrail trail_of(const Answer& request, OpenConversation& open);

}  // namespace seeit
