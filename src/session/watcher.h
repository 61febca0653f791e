#pragma once

#include <functional>

#include "conversation/answer.h"

namespace seeit {

// Follows what is on the wall, as the room does. The session calls it with its lock held, so it must return
// at once and must not call the session back.
class SessionWatcher {
 public:
  // Gives an answer whole. The reference holds only until the next call.
  using Reader = std::function<const Answer&(AnswerId)>;

  virtual ~SessionWatcher() = default;

  // The answer is new or goes on, or the user has turned to it.
  virtual void on_look(AnswerId /*id*/, const Reader& /*read*/) {}
  // The answer has one more token, or has ended.
  virtual void on_progress(const Answer& /*answer*/) {}
  // Another conversation, or an empty one, has taken this one's place.
  virtual void on_replaced() {}
};

}  // namespace seeit
