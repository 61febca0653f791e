// The labs, and looking inside a token, which is a lab too.
#include "api/json/inspect_json.h"
#include "api/json/labs_json.h"
#include "api/route.h"
#include "inspect/tally.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

const Engine* engine_if_any(const Call& call) {
  const LoadedModel* model = call.model_if_any();
  return model != nullptr ? model->engine.get() : nullptr;
}

Passage passage_in(const Call& call) {
  return {field<std::string>(call.body, "text"), field<TokenIds>(call.body, "picked", {})};
}

// A token on the wall, or the one after a lab's text.
Task<Moment> moment_in(const Call& call) {
  if (!call.ids.empty()) co_return co_await call.moment();
  co_return (co_await read_passage(call.engine(), call.variant().replayer, passage_in(call))).next;
}

ApiReply tokens(const Call& call) {
  return reply(to_json(
      compare_vocabularies(field<std::vector<std::string>>(call.body, "texts"), engine_if_any(call))));
}

ApiReply count_file(const Call& call) {
  return reply(to_json(count_text(without_byte_order_mark(call.request.body), engine_if_any(call))));
}

ApiReply merges(const Call& call) {
  return reply(to_json(replay_merges(field<std::string>(call.body, "vocabulary"),
                                     field<std::string>(call.body, "word"), engine_if_any(call))));
}

ApiReply bpe(const Call& call) {
  return reply(to_json(train_bpe(field<std::string>(call.body, "text"),
                                 field_between(call.body, "merges", 0, BpeProgress::kMaxMerges).value_or(0),
                                 field<std::string>(call.body, "test", ""))));
}

Task<JsonReply> next(const Call& call) {
  std::vector<Dials> settings;
  for (const Json& dials : list_field(call.body, "settings")) settings.push_back(read_dials(dials));
  co_return reply(
      to_json(co_await compare_settings(call.engine(), call.variant().replayer, passage_in(call), settings,
                                        choose_seed(optional_field<std::int64_t>(call.body, "seed")))));
}

Task<JsonReply> draw(const Call& call) {
  using Words = std::vector<std::string>;
  const Moment moment = co_await moment_in(call);
  const Replay replay = co_await call.variant().replayer.replay(moment, call.dials_or({}));
  co_return reply(to_json(
      co_await draw_and_judge(call.engine(), replay, field(call.body, "samples", TallyPlan().samples),
                              choose_seed(optional_field<std::int64_t>(call.body, "seed")),
                              {field<Words>(call.body, "right", {}), field<Words>(call.body, "wrong", {})})));
}

Task<JsonReply> loop_step(const Call& call) {
  co_return reply(to_json(co_await take_step(call.engine(), passage_in(call))));
}

ModelSize model_in(const Call& call) {
  const auto name = field<std::string>(call.body, "model");
  const double bits = field(call.body, "bits", 16.0);
  if (const Json& config = member(call.body, "config"); !config.is_null())
    return size_from_config(
        config.is_string() ? parse_json(field<std::string>(call.body, "config"), name) : config, name, bits);
  if (name == "loaded") return size_of_loaded(call.engine().info());
  if (const auto known = known_model(name, bits)) return *known;
  throw Error(R"(There is no model {}. Use llama-3.1-8b, llama-3.1-70b or loaded, or give a "config".)",
              excerpt(name));
}

ApiReply cost(const Call& call) {
  Device device = device_named(field<std::string>(call.body, "device", "h100-sxm"));
  device.adjust(optional_field<double>(call.body, "memory_gb"),
                optional_field<double>(call.body, "bandwidth_gbs"),
                optional_field<double>(call.body, "tflops"));
  return reply(to_json(
      ideal_cost(model_in(call), device, field(call.body, "devices", 1), field<int>(call.body, "context"))));
}

Task<JsonReply> lens(const Call& call) {
  const Moment moment = co_await moment_in(call);
  co_return reply(to_json(co_await look_through_lens(call.engine(), moment)));
}

Task<JsonReply> attention(const Call& call) {
  const Moment moment = co_await moment_in(call);
  const std::shared_ptr<const Trace> trace = co_await call.variant().replayer.trace(moment);
  co_return reply(
      to_json(look_at_attention(call.engine(), moment, *trace, optional_field<int>(call.body, "layer"),
                                optional_field<int>(call.body, "head"))));
}

}  // namespace

std::vector<Route> lab_routes() {
  using enum Route::Kind;
  return {
      {"POST", "/api/labs/tokens", tokens, kSlow},
      {"POST", "/api/labs/count", count_file, kFile},
      {"POST", "/api/labs/merges", merges},
      {"POST", "/api/labs/bpe", bpe, kSlow},
      {"POST", "/api/labs/next", next},
      {"POST", "/api/labs/draw", draw},
      {"POST", "/api/labs/step", loop_step},
      {"POST", "/api/labs/cost", cost, kSlow},
      {"POST", "/api/labs/lens", lens},
      {"POST", "/api/labs/attention", attention},
      {"POST", "/api/answers/{id}/lens", lens},
      {"POST", "/api/answers/{id}/attention", attention},
  };
}

}  // namespace seeit
