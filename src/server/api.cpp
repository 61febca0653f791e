#include "server/api.h"

#include <algorithm>
#include <charconv>

#include "conversation/answer_json.h"
#include "sampling/dials_json.h"
#include "server/event_stream.h"
#include "wall/explorer.h"
#include "wall/inspector.h"
#include "wall/token_search.h"

namespace seeit {
namespace {

constexpr int kMaxDelayMs = 60'000;
constexpr int kMaxSlowRequests = 4;  // Half of the server's threads, so that Stop always finds one free.

struct Call {
  Api& api;
  const http::Request& request;
  AnswerId id = 0;  // From the path.
  Json body;

  Loaded& loaded() const { return api.loader.loaded(); }
  Wall& wall() const { return loaded().wall; }
  Moment moment() const { return wall().moment(id, field<int>(body, "position")); }

  Dials dials_or(const Dials& fallback) const {
    return member(body, "dials").is_null() ? fallback : read_dials(member(body, "dials"));
  }

  Pace pace() const {
    const int delay = field(body, "delay_ms", 0);
    if (delay < 0 || delay > kMaxDelayMs)
      throw Error("delay_ms must be from 0 to {}, not {}.", kMaxDelayMs, delay);
    return {.paused = field(body, "paused", false), .delay = std::chrono::milliseconds(delay)};
  }

  Settings settings(const Dials& fallback) const {
    return {.dials = dials_or(fallback), .seed = optional_field<std::int64_t>(body, "seed"), .pace = pace()};
  }
};

http::Response reply(const Json& json = Json::object(), int status = 200) {
  return {.status = status, .body = dump(json)};
}

http::Response ask(const Call& call) {
  const Question question{.text = field<std::string>(call.body, "question"),
                          .system = optional_field<std::string>(call.body, "system"),
                          .thinking = field(call.body, "thinking", false),
                          .raw = field(call.body, "raw", false)};
  return reply(
      {{"id", call.wall().ask(question, optional_field<AnswerId>(call.body, "parent"), call.settings({}))}},
      201);
}

http::Response branch(const Call& call) {
  const Branch branch{.from = {call.id, field<int>(call.body, "position")},
                      .tokens = field<TokenIds>(call.body, "tokens", {}),
                      .text = field<std::string>(call.body, "text", ""),
                      .ends = field(call.body, "ends", false),
                      .goes_on = field(call.body, "goes_on", true)};
  return reply({{"id", call.wall().branch(branch, call.settings(call.wall().answer(call.id).dials))}}, 201);
}

http::Response answer_events(const Call& call) {
  const Wall& wall = call.wall();
  const AnswerId id = wall.answer(call.id).id;
  return stream_events(call.request, call.api.events,
                       OneAnswer{id, [&wall, id] { return wall.is_writing(id); }});
}

http::Response inspect_token(const Call& call) {
  const Moment moment = call.moment();
  const Replay replay = call.loaded().replayer.replay(moment, call.dials_or(moment.dials));
  return reply(
      inspect(moment, replay, field<std::string>(call.body, "search", ""), call.wall().engine().tokenizer()));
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

http::Response find_tokens(const Call& call) {
  const Engine& engine = call.wall().engine();
  TokenIds ids = field<TokenIds>(call.body, "ids", {});
  const auto word = field<std::string>(call.body, "search", "");
  for (const FoundToken& found : search_tokens(engine.tokenizer(), engine.info().vocabulary, word))
    ids.push_back(found.id);
  Json tokens = Json::array();
  for (const TokenId id : ids) tokens.push_back({{"id", id}, {"text", engine.tokenizer().label(id)}});
  return reply({{"tokens", std::move(tokens)}});
}

http::Response list_presets(const Call& call) {
  Json list = Json::array();
  const auto add = [&](const Preset& preset, bool saved) {
    list.push_back({{"name", preset.name}, {"dials", to_json(preset.dials)}, {"saved", saved}});
  };
  for (const Preset& preset : usual_presets()) add(preset, false);
  if (const auto& dials = call.wall().engine().info().makers_dials) add({"Model maker's", *dials}, false);
  Json problem;
  try {
    for (const Preset& preset : call.api.presets.list()) add(preset, true);
  } catch (const Error& failure) {
    problem = failure.what();  // The built-in presets still work.
  }
  return reply({{"presets", std::move(list)}, {"problem", std::move(problem)}});
}

// For a route that returns nothing.
template <void (*Act)(const Call&)>
http::Response done(const Call& call) {
  Act(call);
  return reply();
}

void resume(const Call& call) {
  call.wall().resume(call.id, call.pace());
}
void stop(const Call& call) {
  call.wall().stop(call.id);
}
void set_pace(const Call& call) {
  call.wall().set_pace(call.id, call.pace());
}
void step(const Call& call) {
  call.wall().step(call.id);
}
void stop_tally(const Call& call) {
  call.loaded().tally.stop();
}
void retry_loading(const Call& call) {
  call.api.loader.retry();
}
void remove_preset(const Call& call) {
  call.api.presets.remove(field<std::string>(call.body, "name"));
}

void save_preset(const Call& call) {
  call.api.presets.save({field<std::string>(call.body, "name"), read_dials(member(call.body, "dials"))});
}

void clear(const Call& call) {
  call.loaded().tally.stop();
  call.wall().clear([&] { call.api.loader.publish_status(); });
}

struct Route {
  std::string_view method;
  std::string_view path;
  http::Response (*handle)(const Call&);
  std::vector<std::string_view> fields;
  bool slow = false;  // It may wait for the model.
};

std::span<const Route> routes() {
  static const Route table[] = {
      {"GET", "/api/model", [](const Call& call) { return reply(call.api.loader.status()); }},
      {"POST", "/api/model/retry", done<retry_loading>},
      {"GET", "/api/dials", [](const Call&) { return reply(describe_dials()); }},
      {"GET", "/api/presets", list_presets},
      {"POST", "/api/presets", done<save_preset>, {"name", "dials"}},
      {"POST", "/api/presets/delete", done<remove_preset>, {"name"}},
      {"POST", "/api/tokens", find_tokens, {"search", "ids"}},
      {"GET", "/api/events", [](const Call& call) { return stream_events(call.request, call.api.events); }},
      {"POST", "/api/clear", done<clear>},
      {"POST",
       "/api/answers",
       ask,
       {"question", "parent", "system", "thinking", "raw", "dials", "seed", "paused", "delay_ms"}},
      {"GET", "/api/answers/{id}",
       [](const Call& call) { return reply(to_json(call.wall().answer(call.id))); }},
      {"GET", "/api/answers/{id}/events", answer_events},
      {"POST", "/api/answers/{id}/stop", done<stop>},
      {"POST", "/api/answers/{id}/pace", done<set_pace>, {"paused", "delay_ms"}},
      {"POST", "/api/answers/{id}/step", done<step>},
      {"POST", "/api/answers/{id}/continue", done<resume>, {"paused", "delay_ms"}},
      {"POST",
       "/api/answers/{id}/branch",
       branch,
       {"position", "tokens", "text", "ends", "goes_on", "dials", "seed", "paused", "delay_ms"}},
      {"POST", "/api/answers/{id}/inspect", inspect_token, {"position", "dials", "search"}, true},
      {"POST",
       "/api/answers/{id}/explore",
       [](const Call& call) {
         return reply(explore(call.wall().engine(), call.moment(), field(call.body, "rounds", 4)));
       },
       {"position", "rounds"},
       true},
      {"POST",
       "/api/answers/{id}/tally",
       start_tally,
       {"position", "dials", "samples", "tokens", "seed"},
       true},
      {"POST", "/api/tally/stop", done<stop_tally>},
  };
  return table;
}

// Takes an answer's id out of a path, and leaves "{id}" in its place.
AnswerId take_id(std::string& path) {
  constexpr std::string_view kPrefix = "/api/answers/";
  AnswerId id = 0;
  if (!path.starts_with(kPrefix)) return id;
  const char* digits = path.data() + kPrefix.size();
  const auto read = std::from_chars(digits, path.data() + path.size(), id);
  if (read.ec == std::errc()) path.replace(kPrefix.size(), read.ptr - digits, "{id}");
  return id;
}

// A misspelt field would otherwise be ignored, and give a wrong answer silently.
Json read_body(const http::Request& request, const Route& route) {
  Json body = request.body.empty() ? Json::object() : parse_json(request.body, "The request");
  if (!body.is_object()) throw Error("The request must be a JSON object, not {}.", excerpt(body));
  for (const auto& item : body.items()) {
    if (std::ranges::count(route.fields, item.key()) == 0)
      throw Error("{} takes no {}.", route.path, excerpt(item.key()));
  }
  return body;
}

}  // namespace

http::Response call_api(Api& api, const http::Request& request) {
  std::string path = request.path;
  const AnswerId id = take_id(path);
  const auto route = std::ranges::find_if(
      routes(), [&](const Route& r) { return r.path == path && r.method == request.method; });
  if (route == routes().end()) {
    const bool known = std::ranges::count(routes(), path, &Route::path) > 0;
    return http::error_response(known ? 405 : 404,
                                fmt::format("There is no route {} {}.", request.method, request.path));
  }
  const Call call{.api = api, .request = request, .id = id, .body = read_body(request, *route)};
  if (!route->slow) return route->handle(call);

  const std::unique_ptr<Api, void (*)(Api*)> leave(&api, [](Api* busy) { --busy->slow_requests; });
  if (++api.slow_requests > kMaxSlowRequests) {
    throw Error(Error::Kind::kBusy,
                fmt::format("{} tokens are being looked into. Try again in a moment.", kMaxSlowRequests));
  }
  return route->handle(call);
}

}  // namespace seeit
