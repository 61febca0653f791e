#include "server/health.h"

namespace seeit {
namespace {

constexpr std::chrono::seconds kAskEngineEvery{1};

}  // namespace

// However many strangers ask, one thread at most waits for the engine.
http::Response Health::report() {
  const std::shared_ptr<LoadedModel> loaded = app_.model_if_any();
  if (Clock::time_point due = ask_at_;
      loaded && Clock::now() > due && ask_at_.compare_exchange_strong(due, Clock::time_point::max())) {
    try {
      if (const EngineServer* server = loaded->engine->server()) server->require_alive();
      engine_away_ = false;
    } catch (const std::exception&) {
      engine_away_ = true;
    }
    ask_at_ = Clock::now() + kAskEngineEvery;
  }
  const std::string_view status = !loaded ? "no_model" : engine_away_ ? "engine_away" : "ready";
  return {.status = status == "ready" ? 200 : 503,
          .body = dump({{"status", status}, {"instance", instance_}})};
}

}  // namespace seeit
