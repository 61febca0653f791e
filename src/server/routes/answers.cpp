// Asking, steering an answer, and looking into its tokens.
#include "api/json/inspect_json.h"
#include "conversation/answer_json.h"
#include "server/event_stream.h"
#include "server/routes/route.h"

namespace seeit {
namespace {

constexpr int kMaxDelayMs = 60'000;

Pace pace_in(const Call& call) {
  return {
      .paused = field(call.body, "paused", false),
      .delay = std::chrono::milliseconds(field_between(call.body, "delay_ms", 0, kMaxDelayMs).value_or(0))};
}

Settings settings_in(const Call& call, const Dials& fallback) {
  const Json& leash = member(call.body, "leash");
  return {.dials = call.dials_or(fallback),
          .seed = optional_field<std::int64_t>(call.body, "seed"),
          .leash = leash.is_null() ? std::nullopt : std::optional(read_leash(leash)),
          .pace = pace_in(call)};
}

http::Response ask(const Call& call) {
  const Asking asking = call.asking(field<std::string>(call.body, "question"));
  return reply(
      {{"id", call.wall().ask(asking, settings_in(call, {}), field<std::string>(call.body, "text", ""))}},
      201);
}

http::Response repeat(const Call& call) {
  return reply({{"id", call.wall().repeat(call.id(), pace_in(call))}}, 201);
}

http::Response branch(const Call& call) {
  const Branch branch{.from = {call.id(), field<int>(call.body, "position")},
                      .tokens = field<TokenIds>(call.body, "tokens", {}),
                      .text = field<std::string>(call.body, "text", ""),
                      .ends = field(call.body, "ends", false),
                      .goes_on = field(call.body, "goes_on", true)};
  const Settings settings = settings_in(call, call.wall().answer(call.id()).dials);
  return reply({{"id", call.wall().branch(branch, settings)}}, 201);
}

http::Response answer_events(const Call& call) {
  const AnswerId id = call.wall().answer(call.id()).id;
  const auto is_writing = [&desk = call.api.desk, id] {
    const std::scoped_lock lock(desk.mutex);
    return desk.conversation.answers.contains(id) && !desk.conversation.at(id).ending;
  };
  return stream_events(call.request, call.api.desk.events, OneAnswer{id, is_writing});
}

http::Response inspect_token(const Call& call) {
  const Moment moment = call.moment();
  return reply(
      to_json(inspect_as_able(call.wall().engine(), call.loaded().replayer, moment,
                              call.dials_or(moment.dials), field<std::string>(call.body, "search", ""))));
}

http::Response explore_from(const Call& call) {
  return reply(to_json(explore(call.wall().engine(), call.moment(), field(call.body, "rounds", 4))));
}

http::Response start_tally(const Call& call) {
  const Moment moment = call.moment();
  const TallyPlan usual;
  const TallyPlan plan{.samples = field(call.body, "samples", usual.samples),
                       .tokens = field(call.body, "tokens", usual.tokens),
                       .seed = choose_seed(optional_field<std::int64_t>(call.body, "seed"))};
  const Replay replay = call.loaded().replayer.replay(moment, call.dials_or(moment.dials));
  return reply({{"tally", call.loaded().tally.start(moment, replay, plan)}, {"seed", plan.seed}}, 201);
}

void resume(const Call& call) {
  call.wall().resume(call.id(), pace_in(call));
}
void stop(const Call& call) {
  call.wall().stop(call.id());
}
void set_pace(const Call& call) {
  call.wall().set_pace(call.id(), pace_in(call));
}
void step(const Call& call) {
  call.wall().step(call.id());
}
void stop_tally(const Call& call) {
  call.loaded().tally.stop();
}

}  // namespace

std::vector<Route> answer_routes() {
  return {
      {"GET", "/api/events",
       [](const Call& call) { return stream_events(call.request, call.api.desk.events); }},
      {"POST",
       "/api/answers",
       ask,
       {"question", "text", "parent", "system", "thinking", "raw", "book", "dials", "seed", "leash", "paused",
        "delay_ms"}},
      {"GET", "/api/answers/{id}",
       [](const Call& call) { return reply(to_json(call.wall().answer(call.id()))); }},
      {"GET", "/api/answers/{id}/events", answer_events},
      {"POST", "/api/answers/{id}/stop", done<stop>},
      {"POST", "/api/answers/{id}/pace", done<set_pace>, {"paused", "delay_ms"}},
      {"POST", "/api/answers/{id}/step", done<step>},
      {"POST", "/api/answers/{id}/continue", done<resume>, {"paused", "delay_ms"}},
      {"POST", "/api/answers/{id}/repeat", repeat, {"paused", "delay_ms"}},
      {"POST",
       "/api/answers/{id}/branch",
       branch,
       {"position", "tokens", "text", "ends", "goes_on", "dials", "seed", "leash", "paused", "delay_ms"}},
      {"POST", "/api/answers/{id}/inspect", inspect_token, {"position", "dials", "search"}, true},
      {"POST", "/api/answers/{id}/explore", explore_from, {"position", "rounds"}, true},
      {"POST",
       "/api/answers/{id}/tally",
       start_tally,
       {"position", "dials", "samples", "tokens", "seed"},
       true},
      {"POST", "/api/tally/stop", done<stop_tally>},
  };
}

}  // namespace seeit
