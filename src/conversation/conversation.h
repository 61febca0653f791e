#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "conversation/note.h"

namespace seeit {

using ConversationId = int;

// A tree of answers, and the notes taken on them. Asking again and branching add to it and destroy nothing.
struct Conversation {
  static constexpr std::size_t kMaxAnswers = 50'000;
  static constexpr std::size_t kMaxTitleBytes = 200;

  std::optional<ConversationId> id;  // Unset until it is stored.
  std::string title;
  std::map<AnswerId, Answer> answers;
  std::map<NoteId, Note> notes;

  Answer& at(AnswerId answer);
  const Answer& at(AnswerId answer) const;
  std::optional<AnswerId> newest() const;

  // The answers from the start of the chat down to `last`.
  std::vector<const Answer*> path_to(std::optional<AnswerId> last) const;
  // Their questions and answers as messages.
  std::vector<Message> history_to(std::optional<AnswerId> last) const;
  // The notes taken along that path and those written by hand, oldest first.
  std::vector<Note> notes_to(std::optional<AnswerId> last) const;
  // The answer that wrote a token, under its own dials and seed, which a branch may only share.
  AnswerId writer_of(AnswerId answer, int position) const;
};

// Throws unless it can stand as a title.
void require_title(const std::string& title);

}  // namespace seeit
