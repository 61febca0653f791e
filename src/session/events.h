#pragma once

#include "conversation/conversation.h"
#include "conversation/event_log.h"
#include "engine/engine.h"

namespace seeit {

struct SetupState;
struct LessonInPlay;

// Writes what happens in a session to the log of events, as the JSON that docs/openapi.yaml describes.
class SessionEvents {
 public:
  explicit SessionEvents(EventLog& log) : log_(log) {}

  // Forgets all events, and describes the conversation as it stands.
  void start_afresh(const Conversation& conversation);
  void storage(const Conversation& conversation, const std::optional<std::string>& problem);
  void shown(std::optional<AnswerId> id);
  void kept(AnswerId id);

  void answer(const Answer& answer, Pace pace);
  void prefill(AnswerId id, const Prefill& prefill);
  void token(AnswerId id, int position, const Token& token, const Timing& timing);
  void pace(AnswerId id, Pace pace);
  void resume(AnswerId id, Pace pace);
  void end(const Answer& answer);

  void noting(AnswerId source);
  void noted(AnswerId source, const NoteTrip& trip);
  void note(const Note& note);
  void note_deleted(NoteId id);

  void setup(const SetupState& state);
  void lesson(const std::optional<LessonInPlay>& lesson);

 private:
  EventLog& log_;
};

Json to_json(const SetupState& state);

}  // namespace seeit
