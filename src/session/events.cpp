#include "session/events.h"

#include "conversation/answer_json.h"
#include "sampling/dials_json.h"
#include "session/setup_keeper.h"

namespace seeit {
namespace {

Json pace_json(Pace pace) {
  return {{"paused", pace.paused}, {"delay_ms", pace.delay.count()}};
}

}  // namespace

void SessionEvents::start_afresh(const Conversation& conversation) {
  log_.clear(conversation.id ? conversation_outline(conversation) : "");
  shown(conversation.shown);
}

void SessionEvents::storage(const Conversation& conversation, const std::optional<std::string>& problem) {
  log_.publish("storage", {{"conversation", or_null(conversation.id)},
                           {"title", conversation.title},
                           {"problem", or_null(problem)}});
}

void SessionEvents::shown(std::optional<AnswerId> id) {
  log_.publish("shown", {{"shown", or_null(id)}});
}

void SessionEvents::kept(AnswerId id) {
  log_.publish("kept", {{"answer", id}});
}

void SessionEvents::answer(const Answer& answer, Pace pace) {
  log_.publish("answer", {{"answer", answer.id}, {"head", answer_head(answer)}, {"pace", pace_json(pace)}});
}

void SessionEvents::prefill(AnswerId id, const Prefill& prefill) {
  log_.publish(
      "prefill",
      {{"answer", id}, {"done", prefill.done}, {"total", prefill.total}, {"ms_left", prefill.ms_left}});
}

void SessionEvents::token(AnswerId id, int position, const Token& token, const Timing& timing) {
  log_.publish(
      "token",
      {{"answer", id}, {"position", position}, {"token", to_json(token)}, {"timing", to_json(timing)}});
}

void SessionEvents::pace(AnswerId id, Pace pace) {
  log_.publish("pace", {{"answer", id}, {"pace", pace_json(pace)}});
}

void SessionEvents::resume(AnswerId id, Pace pace) {
  log_.publish("resume", {{"answer", id}, {"pace", pace_json(pace)}});
}

void SessionEvents::end(const Answer& answer) {
  log_.publish(
      "end",
      {{"answer", answer.id}, {"ending", to_json(*answer.ending)}, {"summary", to_json(summarize(answer))}});
}

void SessionEvents::noting(AnswerId source) {
  log_.publish("noting", {{"source", source}});
}

void SessionEvents::noted(AnswerId source, const NoteTrip& trip) {
  log_.publish("noted", {{"source", source}, {"trip", to_json(trip)}});
}

void SessionEvents::note(const Note& note) {
  log_.publish("note", {{"note", to_json(note)}});
}

void SessionEvents::note_deleted(NoteId id) {
  log_.publish("note_deleted", {{"note", id}});
}

void SessionEvents::setup(const SetupState& state) {
  log_.publish_state("setup", {{"setup", to_json(state)}});
}

void SessionEvents::lesson(const std::optional<LessonInPlay>& lesson) {
  log_.publish_state("lesson", {{"lesson", lesson ? to_json(*lesson) : Json()}});
}

Json to_json(const SetupState& state) {
  Json missing = Json::array();
  for (const MissingFile& file : state.missing_files)
    missing.push_back({{"id", file.id}, {"name", file.name}});
  return {{"revision", state.revision},
          {"dials", to_json(state.dials)},
          {"seed", or_null(state.chosen.seed)},
          {"system", state.system},
          {"usual_system", !state.chosen.system},
          {"thinking", state.chosen.thinking},
          {"reading", state.chosen.reading},
          {"book", to_json(state.chosen.book)},
          {"missing_files", std::move(missing)},
          {"notices", state.notices},
          {"raw", state.chosen.raw},
          {"edits", to_json(state.edits)},
          {"client_edits", to_json(state.client_edits)},
          {"next_chat", state.next_chat ? Json{{"book", to_json(state.next_chat->book)},
                                               {"dials", to_json(state.next_chat->dials)}}
                                        : Json()}};
}

}  // namespace seeit
