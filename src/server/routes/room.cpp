// The room: what the presenter does with it, and under /api/audience/ all that a viewer can do.
#include "room/public_json.h"
#include "server/routes/native_routes.h"

namespace seeit {
namespace {

ApiReply describe_room(Room& room, Classroom& classroom, const Gate& gate, const Call& /*call*/) {
  Json json = {
      {"link", or_null(gate.room_link())}, {"vote", to_json(room.vote())}, {"questions", Json::array()}};
  json["viewers"] = room.viewers();
  if (room.is_shared()) json["classroom"] = classroom.describe();
  for (const Questions::Waiting& question : room.questions())
    json["questions"].push_back({{"id", question.id}, {"text", question.text}});
  return reply(json);
}

// Unlike the routes below, this works on a wall that is not shared.
ApiReply blank(Room& room, const Call& call) {
  room.set_blank(field<bool>(call.body, "blank"));
  return reply();
}

ApiReply show(Room& /*room*/, const Call& call) {
  call.app.session.point_out(field<AnswerId>(call.body, "answer"));
  return reply();
}

ApiReply say(Room& room, const Call& call) {
  room.say(field<std::string>(call.body, "text"), field(call.body, "markdown", false),
           field<std::vector<AnswerId>>(call.body, "compared", {}));
  return reply();
}

Task<JsonReply> offer(Classroom& classroom, Room& /*room*/, const Call& call) {
  if (field<bool>(call.body, "offered")) {
    co_await classroom.offer();
  } else {
    classroom.withdraw();
  }
  co_return reply();
}

ApiReply revoke(Room& room, const Call& /*call*/) {
  room.revoke();
  return reply();
}

Task<JsonReply> open_vote(Room& room, const Call& call) {
  const auto id = field<AnswerId>(call.body, "answer");
  const auto [position, guesses] = co_await call.asker().guesses_next(id);
  call.app.session.point_out(id);
  room.open_vote({id, position}, guesses);
  co_return reply();
}

ApiReply reveal_vote(Room& room, const Call& /*call*/) {
  room.reveal_vote();
  return reply();
}

ApiReply close_vote(Room& room, const Call& /*call*/) {
  room.close_vote();
  return reply();
}

ApiReply dismiss_question(Room& room, const Call& call) {
  room.dismiss_question(optional_field<int>(call.body, "id"));
  return reply();
}

ApiReply follow(Room& room, const Call& call) {
  EventCursor cursor = call.events_of(room.log());
  cursor.is_cut_off = [admission = room.admission()] { return admission->revoked.load(); };
  cursor.in_a_crowd = true;
  return cursor;
}

ApiReply own_vote(Room& room, const Call& call) {
  const std::optional<Ballot> ballot = room.ballot_of(call.request.caller);
  return reply({{"number", ballot ? Json(ballot->number) : Json()},
                {"option", ballot ? Json(ballot->option) : Json()}});
}

ApiReply cast_vote(Room& room, const Call& call) {
  room.cast_vote(call.request.caller, field<int>(call.body, "number"), field<int>(call.body, "option"));
  return reply();
}

ApiReply send_question(Room& room, const Call& call) {
  room.add_question(call.request.caller, field<std::string>(call.body, "text"));
  return reply();
}

}  // namespace

std::vector<Route> room_routes(Room& room, Classroom& classroom, const Gate& gate) {
  const auto if_shared = [&room](auto handle) {
    return [&room, handle](const Call& call) {
      if (!room.is_shared())
        throw Error(Error::Kind::kConflict, "The wall is not shared. Start it with --share.");
      return handle(room, call);
    };
  };
  return {
      {"GET", "/api/room",
       std::bind_front(describe_room, std::ref(room), std::ref(classroom), std::ref(gate))},
      {"POST", "/api/room/blank", std::bind_front(blank, std::ref(room))},
      {"POST", "/api/room/show", if_shared(show)},
      {"POST", "/api/room/say", if_shared(say)},
      {"POST", "/api/room/offer", if_shared(std::bind_front(offer, std::ref(classroom)))},
      {"POST", "/api/room/revoke", if_shared(revoke)},
      {"POST", "/api/room/vote", if_shared(open_vote)},
      {"POST", "/api/room/vote/reveal", if_shared(reveal_vote)},
      {"POST", "/api/room/vote/close", if_shared(close_vote)},
      {"POST", "/api/room/questions/dismiss", if_shared(dismiss_question)},
      {"GET", "/api/audience/events", if_shared(follow)},
      {"GET", "/api/audience/vote", if_shared(own_vote)},
      {"POST", "/api/audience/vote", if_shared(cast_vote)},
      {"POST", "/api/audience/questions", if_shared(send_question)},
  };
}

}  // namespace seeit
