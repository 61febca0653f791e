// Switching models, the monitor, and the key for the user's own client.
#include "support/machine.h"
#include "monitor/monitor_json.h"
#include "server/routes/native_routes.h"

namespace seeit {
namespace {

constexpr std::int64_t kActivityMs = 120'000;
constexpr std::array kPlaces = {"local", "download", "served"};
constexpr std::array kGgufEngines = {"builtin", "llama-server"};

ApiReply switch_model(ModelLoader& loader, const ModelRegistry& registry, const Call& call) {
  const auto url = optional_field<std::string>(call.body, "url");
  const auto name = field<std::string>(call.body, "name", "");
  if (!url && name.empty()) throw Error(R"(Give a "name" or a "url".)");
  const bool chooses = !member(call.body, "engine").is_null();
  if (url && chooses) throw Error(R"(Give a "url" or an "engine", not both.)");
  ModelSource source = url ? registry.served(*url, name, field<std::string>(call.body, "api_key", ""))
                       : chooses
                           ? registry.find(name, named_field<int>(call.body, "engine", kGgufEngines) == 0)
                           : registry.find(name);
  if (!member(call.body, "precision").is_null())
    source.set_precision(named_field<Precision>(call.body, "precision", kPrecisionNames));
  loader.switch_to(source);
  return reply();
}

ApiReply retry_loading(ModelLoader& loader, const Call& /*call*/) {
  loader.retry();
  return reply();
}

ApiReply cancel_switch(ModelLoader& loader, const Call& /*call*/) {
  loader.cancel_switch();
  return reply();
}

ApiReply list_registry(const ModelRegistry& registry, const Call& /*call*/) {
  const ModelList list = registry.list();
  Json models = Json::array();
  for (const ModelList::Entry& model : list.models)
    models.push_back({{"name", model.name}, {"where", name_in(kPlaces, model.where)}, {"gguf", model.gguf}});
  return reply({{"models", std::move(models)},
                {"problem", or_null(list.problem)},
                {"llama_server", list.has_llama_server}});
}

ApiReply describe_model(const ModelRegistry& registry, const Call& call) {
  const ModelFacts facts = registry.describe(field<std::string>(call.body, "name"));
  const auto if_known = [](std::uint64_t figure) { return figure > 0 ? Json(figure) : Json(); };
  return reply({{"weights", if_known(facts.weights)},
                {"vocabulary", if_known(facts.vocabulary)},
                {"context", if_known(facts.context)},
                {"memory", if_known(facts.memory)},
                {"fits", facts.bytes_per_token > 0 ? Json(facts.memory <= available_memory()) : Json()},
                {"tokens_per_second", or_null(registry.tokens_per_second(facts))},
                {"problem", or_null(facts.refusal)}});
}

ApiReply read_monitor(Monitor& monitor, const Call& call) {
  const std::string after = call.request.parameter("after");
  const auto time_ms = after.empty() ? 0 : checked<std::int64_t>(parse_json(after, "after"), "after");
  Json readings = to_json(monitor.since(time_ms));
  Json& activity = readings["activity"] = Json::array();
  for (const Activity::Stretch& stretch : call.app.session.activity().since(now_ms() - kActivityMs))
    activity.push_back(
        {{"kind", stretch.kind}, {"begin_ms", stretch.begin_ms}, {"end_ms", or_null(stretch.end_ms)}});
  return reply(readings);
}

ApiReply describe_client(const Gate& gate, StoredKey& key, const Call& /*call*/) {
  return reply({{"url", gate.client_url()}, {"key", key.get()}});
}

ApiReply renew_key(StoredKey& key, const Call& /*call*/) {
  key.renew();
  return reply();
}

}  // namespace

std::vector<Route> machine_routes(ModelLoader& loader, ModelRegistry& registry, Monitor& monitor) {
  using std::bind_front, std::ref;
  return {
      {"POST", "/api/model", bind_front(switch_model, ref(loader), ref(registry))},
      {"POST", "/api/model/retry", bind_front(retry_loading, ref(loader))},
      {"POST", "/api/model/cancel", bind_front(cancel_switch, ref(loader))},
      {"GET", "/api/models", bind_front(list_registry, ref(registry))},
      {"POST", "/api/models/describe", bind_front(describe_model, ref(registry)), Route::Kind::kSlow},
      {"GET", "/api/monitor", bind_front(read_monitor, ref(monitor))},
  };
}

std::vector<Route> client_routes(const Gate& gate, StoredKey& key) {
  return {
      {"GET", "/api/client", std::bind_front(describe_client, std::ref(gate), std::ref(key))},
      {"POST", "/api/client/renew", std::bind_front(renew_key, std::ref(key))},
  };
}

}  // namespace seeit
