// The room: what the presenter does with it, and under /api/audience/ all that a viewer can do.
#include "server/event_stream.h"
#include "server/routes/route.h"

namespace seeit {
namespace {

Room& shared_room(const Call& call) {
  if (!call.api.room.admission())
    throw Error(Error::Kind::kConflict, "The wall is not shared. Start it with --share.");
  return call.api.room;
}

http::Response describe_room(const Call& call) {
  Room& room = call.api.room;
  const int viewers = room.viewers();
  return reply({{"link", or_null(call.api.gate.room_link())},
                {"viewers", viewers},
                {"vote", room.vote.state()},
                {"questions", room.questions.list()}});
}

void blank(const Call& call) {
  call.api.room.set_blank(field<bool>(call.body, "blank"));
}
void show(const Call& call) {
  shared_room(call).show(field<AnswerId>(call.body, "answer"));
}
void revoke(const Call& call) {
  shared_room(call).revoke();
}
void reveal_vote(const Call& call) {
  shared_room(call).vote.reveal();
}
void close_vote(const Call& call) {
  shared_room(call).vote.close();
}
void dismiss_question(const Call& call) {
  shared_room(call).questions.dismiss(optional_field<int>(call.body, "id"));
}

void open_vote(const Call& call) {
  Room& room = shared_room(call);
  const auto id = field<AnswerId>(call.body, "answer");
  const auto [position, guesses] = call.wall().guesses_next(id);
  room.show(id);
  room.vote.open({id, position}, guesses);
}

http::Response follow(const Call& call) {
  http::Response response = stream_events(call.request, shared_room(call).log);
  response.in_a_crowd = true;
  response.next = [next = std::move(response.next), admission = call.api.room.admission()] {
    return admission->revoked ? std::nullopt : next();
  };
  return response;
}

void cast_vote(const Call& call) {
  shared_room(call).vote.cast(call.caller.id, field<int>(call.body, "number"),
                              field<int>(call.body, "option"));
}

void send_question(const Call& call) {
  shared_room(call).questions.add(call.caller.id, field<std::string>(call.body, "text"));
}

}  // namespace

std::vector<Route> room_routes() {
  return {
      {"GET", "/api/room", describe_room},
      {"POST", "/api/room/blank", done<blank>, {"blank"}},
      {"POST", "/api/room/show", done<show>, {"answer"}},
      {"POST", "/api/room/revoke", done<revoke>},
      {"POST", "/api/room/vote", done<open_vote>, {"answer"}, true},
      {"POST", "/api/room/vote/reveal", done<reveal_vote>},
      {"POST", "/api/room/vote/close", done<close_vote>},
      {"POST", "/api/room/questions/dismiss", done<dismiss_question>, {"id"}},
      {"GET", "/api/audience/events", follow},
      {"POST", "/api/audience/vote", done<cast_vote>, {"number", "option"}},
      {"POST", "/api/audience/questions", done<send_question>, {"text"}},
  };
}

}  // namespace seeit
