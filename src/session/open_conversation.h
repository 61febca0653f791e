#pragma once

#include <deque>

#include "store/conversation_writer.h"

namespace seeit {

// The conversation on the wall. It knows which of its answers are whole in memory, and what the database
// still lacks. It has no lock of its own: the session guards it.
class OpenConversation {
 public:
  // What one attempt at saving writes. It is a copy, so that writing it needs no lock.
  struct Unsaved {
    Conversation part;
    Changes changes;
  };

  explicit OpenConversation(const ConversationStore& store, Conversation conversation = {},
                            Claims::Claim claim = {});

  // An answer in it may be only an outline.
  const Conversation& get() const { return conversation_; }
  // Reads in the prompt and the tokens if they are still in the store.
  const Answer& whole(AnswerId id);
  // The same, for an answer that is about to change and so must be saved again.
  Answer& edit(AnswerId id);

  const Answer& add(Answer answer);
  void put(const Note& note);
  void erase_note(NoteId id);
  void set_shown(AnswerId id);
  void set_setup(ChatSetup setup);
  void set_title(std::string title) { conversation_.title = std::move(title); }

  bool is_saved() const {
    return !has_unsaved_text() && !(conversation_.id && (waiting_.view || saving_.view));
  }
  bool has_unsaved_text() const;
  // Gives nothing if there is nothing to write. Otherwise finish_saving() must follow.
  std::optional<Unsaved> begin_saving();
  void finish_saving(const WriteResult& result);

 private:
  void touch(AnswerId id);
  void unload_past_budget();

  const ConversationStore& store_;
  Conversation conversation_;
  Claims::Claim claim_;
  Changes waiting_;
  Changes saving_;
  std::deque<AnswerId> in_memory_;  // The whole answers, from the one that was used longest ago.
};

}  // namespace seeit
