#pragma once

#include <map>
#include <optional>

#include "wall/desk.h"

namespace seeit {

// What the room's phones are sent: the answers that have been on the wall since it was last cleared, with
// their guesses. It is a log of its own, so that nothing reaches a viewer unless it is put there: no dials,
// no system prompt, no notes and no error's text. Whoever calls it holds the desk's mutex.
class Broadcast {
 public:
  Broadcast(Desk& desk, EventLog& log) : desk_(desk), log_(log) { log_.clear(""); }

  // Sends whatever the phones lack of it.
  void follow(const Answer& answer);
  void show(AnswerId id);
  // While it is blank, they are sent nothing, and one that joins finds nothing.
  void set_blank(bool blank);
  bool is_blank() const { return blank_; }
  void reset();

 private:
  struct Sent {
    std::optional<int> tokens;  // Unset until its question has gone.
    bool ended = false;
  };

  void send_again();

  Desk& desk_;
  EventLog& log_;
  std::map<AnswerId, Sent> sent_;
  std::optional<AnswerId> shown_;
  bool blank_ = false;
};

}  // namespace seeit
