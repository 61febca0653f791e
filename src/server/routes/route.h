#pragma once

#include <string_view>
#include <vector>

#include "server/api.h"

namespace seeit {

// One request to one route.
struct Call {
  Api& api;
  const http::Request& request;
  const Caller& caller;
  std::vector<int> ids;  // From the path.
  Json body;
  mutable std::shared_ptr<Loaded> held;  // So that a switch of models cannot pull it away.

  int id() const { return ids.at(0); }
  // These throw until a model is ready.
  Loaded& loaded() const { return *(held ? held : held = api.loader.loaded()); }
  Wall& wall() const { return loaded().wall; }

  Dials dials_or(const Dials& fallback) const;
  Asking asking(std::string question) const;
  // The answer in the path, at the body's position.
  Moment moment() const { return wall().moment(id(), field<int>(body, "position")); }
};

struct Route {
  std::string_view method;
  std::string_view path;
  http::Response (*handle)(const Call&);
  std::vector<std::string_view> fields;
  bool slow = false;  // It may wait for the model, or go through a whole conversation.
  bool takes_file = false;
};

http::Response reply(const Json& json = Json::object(), int status = 200);

// For a route that returns nothing.
template <void (*Act)(const Call&)>
http::Response done(const Call& call) {
  Act(call);
  return reply();
}

std::vector<Route> model_routes();
std::vector<Route> answer_routes();
std::vector<Route> book_routes();
std::vector<Route> library_routes();
std::vector<Route> room_routes();
std::vector<Route> lab_routes();
std::vector<Route> roleplay_routes();

}  // namespace seeit
