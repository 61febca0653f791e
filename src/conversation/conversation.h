#pragma once

#include <map>
#include <optional>
#include <vector>

#include "conversation/answer.h"

namespace seeit {

// A tree of answers. Asking again and branching add to it and destroy nothing.
class Conversation {
 public:
  static constexpr std::size_t kMaxAnswers = 2000;
  static constexpr std::size_t kMaxTokens = 200'000;

  // Throws if the conversation has reached a limit.
  void require_room() const;
  // Gives the answer an id that no earlier one had, even before clear().
  Answer& add(Answer answer);
  void remove(AnswerId id) { answers_.erase(id); }
  void clear() { answers_.clear(); }

  Answer* find(AnswerId id);
  const Answer& at(AnswerId id) const;

  // The answers from the start of the chat down to `last`.
  std::vector<const Answer*> path_to(std::optional<AnswerId> last) const;
  // The answer that wrote a token, under its own dials and seed, which a branch may only share.
  const Answer& writer_of(AnswerId id, int position) const;

 private:
  std::map<AnswerId, Answer> answers_;
  AnswerId last_id_ = 0;
};

}  // namespace seeit
