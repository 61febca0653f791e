#pragma once

#include <optional>
#include <string>

#include "api/router.h"
#include "models/native_models.h"
#include "monitor/monitor.h"
#include "server/classroom.h"
#include "server/gate.h"
#include "server/health.h"
#include "server/http_server.h"
#include "server/rate_limit.h"

namespace seeit {

struct ServiceOptions {
  int port = 7337;
  bool share = false;
  std::optional<std::string> public_url;
};

// The whole server, put together. Each member may use those above it.
class Service {
 public:
  // `on_failure` hears of a model that failed to load, and of a conversation that could not be saved.
  Service(const ServiceOptions& options, ModelRegistry& registry, ModelSource first, Progress terminal,
          const std::function<void(const std::string&)>& on_failure);

  // Jobs use members that come after the app, so they must end first.
  ~Service() { app_.jobs.close(); }

  // Returns on stop().
  void run();
  void stop() { server_.stop(); }
  void stop_on_signals() { server_.stop_on_signals(); }
  // Saves what is open. False if something could be neither saved nor rescued.
  bool close();

  int port() const { return server_.port(); }
  App& app() { return app_; }
  ModelLoader& loader() { return loader_; }
  const Gate& gate() const { return gate_; }
  const Health& health() const { return health_; }
  std::string client_key() { return client_key_.get(); }

 private:
  std::vector<Route> native_routes();
  http::Allowance allowance_for(const http::Request& head) const;
  http::Response respond(const http::Request& request);
  http::Response route(const http::Request& request);

  Reach reach_;
  http::Server server_;
  EventLog events_{[this] { server_.wake_streams(); }};
  Room room_;
  Classroom classroom_{room_};
  App app_;
  StoredKey client_key_;
  Gate gate_{server_.port(), reach_, room_, client_key_};
  ModelLoader loader_;
  NativeModels models_;
  Monitor monitor_;
  Health health_{app_};
  RateLimit viewer_posts_{20};
  Router router_;
};

}  // namespace seeit
