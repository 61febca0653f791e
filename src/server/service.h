#pragma once

#include <optional>
#include <string>

#include "server/api.h"
#include "server/http_server.h"

namespace seeit {

struct ServiceOptions {
  int port = 7337;
  bool share = false;
  std::optional<std::string> public_url;
};

// The whole server, put together. Each member may use those above it.
class Service {
 public:
  Service(const ServiceOptions& options, Shelf& shelf, ModelSource first, Progress terminal,
          std::function<void(const std::string&)> on_failure);

  // Returns on Ctrl-C, SIGTERM or stop().
  void run();
  void stop() { server_.stop(); }
  int port() const { return server_.port(); }
  Api& api() { return api_; }

 private:
  Reach reach_;
  http::Server server_;
  EventLog events_{[this] { server_.wake_streams(); }};
  Library library_{database_path()};
  Desk desk_{library_, events_};
  Room room_;
  ClientKey client_key_{library_.database()};
  Gate gate_{server_.port(), reach_, room_, client_key_};
  Loader loader_;
  Monitor monitor_;
  Api api_;
};

}  // namespace seeit
