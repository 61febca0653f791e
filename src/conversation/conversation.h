#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "conversation/chat_setup.h"
#include "conversation/note.h"

namespace seeit {

using ConversationId = int;

// A tree of answers, and the notes taken on them. Asking again and branching add to it and destroy nothing.
struct Conversation {
  static constexpr std::size_t kMaxAnswers = 50'000;
  static constexpr std::size_t kMaxTitleBytes = 200;

  std::optional<ConversationId> id;  // Unset until the conversation is stored.
  std::string title;
  std::map<AnswerId, Answer> answers;
  std::map<NoteId, Note> notes;
  std::optional<AnswerId> shown;   // The answer at the end of the chat on the wall.
  std::optional<ChatSetup> setup;  // Unset while only scripts, clients and imports have written to it.

  Answer& at(AnswerId answer);
  const Answer& at(AnswerId answer) const;
  std::optional<AnswerId> newest() const;
  // Where the chat went last from `answer` on, or from its start. Experiments do not count.
  std::optional<AnswerId> onward_from(std::optional<AnswerId> answer) const;
  // Where an export ends if `wanted` is unset: at the shown answer. Throws if there are no answers.
  AnswerId end_of_export(std::optional<AnswerId> wanted) const;

  // The answers from the start of the chat down to `last`.
  std::vector<const Answer*> path_to(std::optional<AnswerId> last) const;
  // The questions and answers of that path, as messages.
  std::vector<Message> history_to(std::optional<AnswerId> last) const;
  // The notes taken along that path and those written by hand, oldest first.
  std::vector<Note> notes_to(std::optional<AnswerId> last) const;
  // The answer that wrote a token, under its own dials and seed, which a branch may only share.
  AnswerId writer_of(AnswerId answer, int position) const;
};

// An answer on a path through the chat, with the others that were written in its place.
struct SaidAnswer {
  AnswerId id = 0;
  std::string text;
  std::vector<AnswerId> other_versions;
};

// Gives an answer with its prompt and tokens, where the conversation holds only its outline.
using WholeAnswer = std::function<Answer(const Answer& outline)>;

// Throws unless the text can stand as a conversation's title.
void require_title(const std::string& title);

}  // namespace seeit
