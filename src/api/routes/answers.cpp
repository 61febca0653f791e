// Asking, and steering an answer.
#include "api/ask.h"
#include "api/asking_fields.h"
#include "api/study_fields.h"
#include "conversation/answer_json.h"

namespace seeit {
namespace {

JsonReply created(AnswerId id) {
  return reply({{"id", id}}, 201);
}

ApiReply ask(const Call& call) {
  return created(start_answer(call));
}

Task<JsonReply> repeat(const Call& call) {
  co_await call.asker().confirm_writer(call.id());
  co_return created(
      call.asker().repeat(call.id(), pace_in(call), read_aside(member(call.body, "aside")), edits_in(call)));
}

Task<JsonReply> branch(const Call& call) {
  const Branch branch{.from = {call.id(), field<int>(call.body, "position")},
                      .tokens = field<TokenIds>(call.body, "tokens", {}),
                      .text = field<std::string>(call.body, "text", ""),
                      .ends = field(call.body, "ends", false),
                      .goes_on = field(call.body, "goes_on", true)};
  const AskingFields fields(call);
  if (branch.keeps_tokens()) co_await call.asker().confirm_writer(call.id());
  co_return created(call.asker().branch(branch, fields.settings(call.app.session.answer(call.id()).dials)));
}

ApiReply get_answer(const Call& call) {
  return reply(to_json(call.app.session.answer(call.id())));
}

ApiReply all_events(const Call& call) {
  return call.events_of(call.app.events);
}

ApiReply answer_events(const Call& call) {
  Session& session = call.app.session;
  const AnswerId id = session.answer(call.id()).id;
  EventCursor cursor = call.events_of(call.app.events);
  cursor.only = id;
  cursor.more_to_come = [&session, id] { return session.pace_of(id).has_value(); };
  return cursor;
}

Task<JsonReply> resume(const Call& call) {
  co_await call.asker().confirm_writer(call.id());
  call.asker().resume(call.id(), pace_in(call));
  co_return reply();
}

void stop(const Call& call) {
  call.app.session.stop(call.id());
}

void set_pace(const Call& call) {
  call.app.session.set_pace(call.id(), pace_in(call));
}

void step(const Call& call) {
  call.app.session.step(call.id());
}

}  // namespace

std::vector<Route> answer_routes() {
  return {
      {"GET", "/api/events", all_events},
      {"POST", "/api/answers", ask},
      {"GET", "/api/answers/{id}", get_answer},
      {"GET", "/api/answers/{id}/events", answer_events},
      {"POST", "/api/answers/{id}/stop", done<stop>},
      {"POST", "/api/answers/{id}/pace", done<set_pace>},
      {"POST", "/api/answers/{id}/step", done<step>},
      {"POST", "/api/answers/{id}/continue", resume},
      {"POST", "/api/answers/{id}/repeat", repeat},
      {"POST", "/api/answers/{id}/branch", branch},
  };
}

}  // namespace seeit
