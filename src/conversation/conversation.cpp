#include "conversation/conversation.h"

#include <algorithm>

#include "support/error.h"

namespace seeit {

void Conversation::require_room() const {
  std::size_t tokens = 0;
  for (const auto& [id, answer] : answers_)
    tokens += answer.tokens.size() - (answer.fork ? answer.fork->position : 0);
  if (answers_.size() >= kMaxAnswers || tokens >= kMaxTokens) {
    throw Error("A conversation holds at most {} answers and {} written tokens. Start a new one.",
                kMaxAnswers, kMaxTokens);
  }
}

Answer& Conversation::add(Answer answer) {
  answer.id = ++last_id_;
  return answers_[last_id_] = std::move(answer);
}

Answer* Conversation::find(AnswerId id) {
  const auto found = answers_.find(id);
  return found == answers_.end() ? nullptr : &found->second;
}

const Answer& Conversation::at(AnswerId id) const {
  const auto found = answers_.find(id);
  if (found == answers_.end()) throw Error(Error::Kind::kNotFound, fmt::format("There is no answer {}.", id));
  return found->second;
}

std::vector<const Answer*> Conversation::path_to(std::optional<AnswerId> last) const {
  std::vector<const Answer*> path;
  for (; last; last = path.back()->parent) path.push_back(&at(*last));
  std::ranges::reverse(path);
  return path;
}

const Answer& Conversation::writer_of(AnswerId id, int position) const {
  const Answer* answer = &at(id);
  if (position < 0 || position >= std::ssize(answer->tokens)) {
    throw Error("Answer {} has {} tokens, so it has no position {}.", id, answer->tokens.size(), position);
  }
  while (answer->fork && position < answer->fork->position) answer = &at(answer->fork->answer);
  return *answer;
}

}  // namespace seeit
