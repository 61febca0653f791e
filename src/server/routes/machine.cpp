// The monitor, and the key for the user's own client.
#include "monitor/monitor_json.h"
#include "server/routes/native_routes.h"

namespace seeit {
namespace {

constexpr std::int64_t kActivityMs = 120'000;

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

std::vector<Route> monitor_routes(Monitor& monitor) {
  return {{"GET", "/api/monitor", std::bind_front(read_monitor, std::ref(monitor))}};
}

std::vector<Route> client_routes(const Gate& gate, StoredKey& key) {
  return {
      {"GET", "/api/client", std::bind_front(describe_client, std::ref(gate), std::ref(key))},
      {"POST", "/api/client/renew", std::bind_front(renew_key, std::ref(key))},
  };
}

}  // namespace seeit
