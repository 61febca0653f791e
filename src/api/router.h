#pragma once

#include <atomic>

#include "api/later_reply.h"
#include "api/route.h"

namespace seeit {

// Turns requests into results. Any thread may call it.
class Router {
 public:
  // `more` are the routes that only one of the programs has.
  explicit Router(App& app, std::vector<Route> more = {});

  // It never throws: a request that cannot be met gives its status and {"error": …}.
  ApiReply respond(const ApiRequest& request);
  // Whether the body is a file, which may be far larger than any other request.
  bool takes_file(std::string_view method, std::string_view path) const;

 private:
  const Route* find(std::string_view method, std::string_view path) const;
  Json read_body(const ApiRequest& request, const Route& route) const;
  ApiReply call(const ApiRequest& request);

  App& app_;
  std::vector<Route> routes_;
  Json fields_;  // The names that each route's body may have, from the API's description.
  std::atomic<int> slow_requests_ = 0;
};

}  // namespace seeit
