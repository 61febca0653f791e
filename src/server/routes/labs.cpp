// The labs, looking inside a token, and lessons.
#include "api/json/inspect_json.h"
#include "api/json/labs_json.h"
#include "api/json/lessons_json.h"
#include "sampling/dials_json.h"
#include "server/routes/route.h"

namespace seeit {
namespace {

const Engine* engine_if_any(const Call& call) {
  call.held = call.api.loader.current();
  return call.held ? call.held->engine.get() : nullptr;
}

Passage passage_in(const Call& call) {
  return {field<std::string>(call.body, "text"), field<TokenIds>(call.body, "picked", {})};
}

// A token on the wall, or the one after a lab's text.
Moment moment_in(const Call& call) {
  return call.ids.empty() ? read_passage(call.wall().engine(), passage_in(call)).next : call.moment();
}

http::Response tokens(const Call& call) {
  return reply(to_json(
      compare_vocabularies(field<std::vector<std::string>>(call.body, "texts"), engine_if_any(call))));
}

http::Response count(const Call& call) {
  return reply(to_json(count_text(without_byte_order_mark(call.request.body), engine_if_any(call))));
}

http::Response merges(const Call& call) {
  return reply(to_json(replay_merges(field<std::string>(call.body, "vocabulary"),
                                     field<std::string>(call.body, "word"), engine_if_any(call))));
}

http::Response bpe(const Call& call) {
  return reply(to_json(train_bpe(field<std::string>(call.body, "text"),
                                 field_between(call.body, "merges", 0, BpeProgress::kMaxMerges).value_or(0),
                                 field<std::string>(call.body, "test", ""))));
}

http::Response next(const Call& call) {
  std::vector<Dials> settings;
  for (const Json& dials : list_field(call.body, "settings")) settings.push_back(read_dials(dials));
  return reply(
      to_json(compare_settings(call.wall().engine(), call.loaded().replayer, passage_in(call), settings,
                               choose_seed(optional_field<std::int64_t>(call.body, "seed")))));
}

http::Response draw(const Call& call) {
  using Words = std::vector<std::string>;
  const Replay replay = call.loaded().replayer.replay(moment_in(call), call.dials_or({}));
  return reply(
      to_json(draw_and_judge(call.wall().engine(), replay, field(call.body, "samples", TallyPlan().samples),
                             choose_seed(optional_field<std::int64_t>(call.body, "seed")),
                             {field<Words>(call.body, "right", {}), field<Words>(call.body, "wrong", {})})));
}

http::Response step(const Call& call) {
  return reply(to_json(take_step(call.wall().engine(), passage_in(call))));
}

ModelSize model_in(const Call& call) {
  const auto name = field<std::string>(call.body, "model");
  const double bits = field(call.body, "bits", 16.0);
  if (const Json& config = member(call.body, "config"); !config.is_null())
    return size_from_config(
        config.is_string() ? parse_json(field<std::string>(call.body, "config"), name) : config, name, bits);
  if (name == "loaded") return size_of_loaded(call.wall().engine().info());
  if (const auto known = known_model(name, bits)) return *known;
  throw Error(R"(There is no model {}. Use llama-3.1-8b, llama-3.1-70b or loaded, or give a "config".)",
              excerpt(name));
}

http::Response cost(const Call& call) {
  Device device = device_named(field<std::string>(call.body, "device", "h100-sxm"));
  device.adjust(optional_field<double>(call.body, "memory_gb"),
                optional_field<double>(call.body, "bandwidth_gbs"),
                optional_field<double>(call.body, "tflops"));
  return reply(to_json(
      ideal_cost(model_in(call), device, field(call.body, "devices", 1), field<int>(call.body, "context"))));
}

http::Response lens(const Call& call) {
  const Moment moment = moment_in(call);
  return reply(
      to_json(look_through_lens(call.wall().engine(), moment, *call.loaded().replayer.trace(moment))));
}

http::Response attention(const Call& call) {
  const Moment moment = moment_in(call);
  return reply(to_json(look_at_attention(call.wall().engine(), moment, *call.loaded().replayer.trace(moment),
                                         optional_field<int>(call.body, "layer"),
                                         optional_field<int>(call.body, "head"))));
}

http::Response without(const Call& call) {
  return reply(to_json(leave_out(call.wall().engine(), call.loaded().replayer, call.moment(),
                                 optional_field<int>(call.body, "part"))));
}

std::string lesson_in(const Call& call) {
  return field<std::string>(call.body, "name");
}

http::Response add_lesson(const Call& call) {
  return reply({{"name", call.api.lessons.add(without_byte_order_mark(call.request.body))}}, 201);
}

void attach_fallback(const Call& call) {
  call.api.lessons.attach_fallback(lesson_in(call), field<int>(call.body, "step"),
                                   call.wall().answer(field<AnswerId>(call.body, "answer")));
}

void remove_lesson(const Call& call) {
  call.api.lessons.remove(lesson_in(call));
}

}  // namespace

std::vector<Route> lab_routes() {
  return {
      {"POST", "/api/labs/tokens", tokens, {"texts"}, true},
      {"POST", "/api/labs/count", count, {}, true, true},
      {"POST", "/api/labs/merges", merges, {"vocabulary", "word"}},
      {"POST", "/api/labs/bpe", bpe, {"text", "merges", "test"}, true},
      {"POST", "/api/labs/next", next, {"text", "picked", "settings", "seed"}, true},
      {"POST",
       "/api/labs/draw",
       draw,
       {"text", "picked", "dials", "samples", "seed", "right", "wrong"},
       true},
      {"POST", "/api/labs/step", step, {"text", "picked"}, true},
      {"POST",
       "/api/labs/cost",
       cost,
       {"model", "config", "bits", "device", "memory_gb", "bandwidth_gbs", "tflops", "devices", "context"},
       true},
      {"POST", "/api/labs/lens", lens, {"text", "picked"}, true},
      {"POST", "/api/labs/attention", attention, {"text", "picked", "layer", "head"}, true},
      {"POST", "/api/answers/{id}/lens", lens, {"position"}, true},
      {"POST", "/api/answers/{id}/attention", attention, {"position", "layer", "head"}, true},
      {"POST", "/api/answers/{id}/without", without, {"position", "part"}, true},
      {"GET", "/api/lessons", [](const Call& call) { return reply(to_json(call.api.lessons.list())); }},
      {"POST", "/api/lessons", add_lesson, {}, true, true},
      {"POST",
       "/api/lessons/file",
       [](const Call& call) { return http::Response{.body = call.api.lessons.file(lesson_in(call))}; },
       {"name"}},
      {"POST", "/api/lessons/fallback", done<attach_fallback>, {"name", "step", "answer"}},
      {"POST", "/api/lessons/delete", done<remove_lesson>, {"name"}},
  };
}

}  // namespace seeit
