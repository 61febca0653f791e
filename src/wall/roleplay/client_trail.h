#pragma once

#include <optional>

#include "wall/desk.h"

// A client sends its whole chat each time, trimmed as it sees fit. This finds the thread between its
// requests.
namespace seeit {

struct ClientTrail {
  std::optional<AnswerId> parent;  // The answer that the request goes on from.
  int exchanges_gone = 0;          // Of those down to the parent, how many it no longer holds.
  Json fell_out;  // What its last request had and this one lacks: `count`, and the first `texts`.
};

// `request` has its book, and no tokens yet. The caller holds the desk's mutex.
ClientTrail follow_client(Desk& desk, const Answer& request);

}  // namespace seeit
