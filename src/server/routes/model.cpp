// The model and the machine, switching to another, and what the user keeps for it: presets and the leash.
#include "conversation/answer_json.h"
#include "inspect/token_search.h"
#include "monitor/monitor_json.h"
#include "sampling/dials_json.h"
#include "server/routes/route.h"

namespace seeit {
namespace {

// The reasoning budget leaves an answer some room within the usual length limit.
constexpr Leash kUsualLeash{.loop_repeats = 5, .reasoning_tokens = 160};

constexpr int kLargestVocabulary = 300'000;  // For an engine that does not say.
constexpr std::int64_t kActivityMs = 120'000;

http::Response find_tokens(const Call& call) {
  const Engine& engine = call.wall().engine();
  const int vocabulary = engine.info().vocabulary > 0 ? engine.info().vocabulary : kLargestVocabulary;
  TokenIds ids = field<TokenIds>(call.body, "ids", {});
  const auto word = field<std::string>(call.body, "search", "");
  for (const FoundToken& found : search_tokens(engine.tokenizer(), vocabulary, word)) ids.push_back(found.id);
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

void save_preset(const Call& call) {
  call.api.presets.save({field<std::string>(call.body, "name"), read_dials(member(call.body, "dials"))});
}

void remove_preset(const Call& call) {
  call.api.presets.remove(field<std::string>(call.body, "name"));
}

http::Response get_leash(const Call& call) {
  const std::string& model = call.wall().engine().info().name;
  Json json = {{"leash", to_json(kUsualLeash)}, {"usual", to_json(kUsualLeash)}, {"problem", nullptr}};
  try {
    if (Json saved = call.api.settings.find("leash for " + model); !saved.is_null())
      json["leash"] = std::move(saved);
  } catch (const Error& failure) {
    json["problem"] = failure.what();
  }
  return reply(json);
}

void save_leash(const Call& call) {
  call.api.settings.save("leash for " + call.wall().engine().info().name, to_json(read_leash(call.body)));
}

void switch_model(const Call& call) {
  const Shelf& shelf = call.api.shelf;
  const auto url = optional_field<std::string>(call.body, "url");
  const auto name = field<std::string>(call.body, "name", "");
  if (!url && name.empty()) throw Error(R"(Give a "name" or a "url".)");
  call.api.loader.switch_to(url ? shelf.served(*url, name, field<std::string>(call.body, "api_key", ""))
                                : shelf.find(name));
}

void cancel_switch(const Call& call) {
  call.api.loader.cancel_switch();
}

http::Response describe_model(const Call& call) {
  return reply(call.api.shelf.describe(field<std::string>(call.body, "name")));
}

http::Response read_monitor(const Call& call) {
  const std::string_view after = call.request.parameter("after");
  const auto time_ms = after.empty() ? 0 : checked<std::int64_t>(parse_json(after, "after"), "after");
  Json readings = to_json(call.api.monitor.since(time_ms));
  readings["activity"] = call.api.desk.activity.since(now_ms() - kActivityMs);
  return reply(readings);
}

void retry_loading(const Call& call) {
  call.api.loader.retry();
}

}  // namespace

std::vector<Route> model_routes() {
  return {
      {"GET", "/api/model", [](const Call& call) { return reply(call.api.loader.status()); }},
      {"POST", "/api/model/retry", done<retry_loading>},
      {"POST", "/api/model", done<switch_model>, {"name", "url", "api_key"}},
      {"POST", "/api/model/cancel", done<cancel_switch>},
      {"GET", "/api/models", [](const Call& call) { return reply(call.api.shelf.list()); }},
      {"POST", "/api/models/describe", describe_model, {"name"}, true},
      {"GET", "/api/monitor", read_monitor},
      {"GET", "/api/dials", [](const Call&) { return reply(describe_dials()); }},
      {"GET", "/api/presets", list_presets},
      {"POST", "/api/presets", done<save_preset>, {"name", "dials"}},
      {"POST", "/api/presets/delete", done<remove_preset>, {"name"}},
      {"GET", "/api/leash", get_leash},
      {"POST", "/api/leash", done<save_leash>, {"loop_repeats", "reasoning_tokens"}},
      {"POST", "/api/tokens", find_tokens, {"search", "ids"}},
  };
}

}  // namespace seeit
