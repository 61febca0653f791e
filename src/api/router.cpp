#include "api/router.h"

#include <algorithm>
#include <charconv>

#include "support/embedded.h"

namespace seeit {
namespace {

constexpr int kMaxSlowRequests = 8;  // Half of the server's threads, so that Stop always finds one free.

// Takes the numbers out of a path, and leaves "{id}" in the place of each.
std::vector<int> take_ids(std::string& path) {
  std::vector<int> ids;
  for (std::size_t at = 0; (at = path.find('/', at)) != std::string::npos;) {
    int id = 0;
    const char* digits = path.data() + ++at;
    const auto read = std::from_chars(digits, path.data() + path.size(), id);
    if (read.ec != std::errc()) continue;
    ids.push_back(id);
    path.replace(at, read.ptr - digits, "{id}");
  }
  return ids;
}

}  // namespace

Router::Router(App& app, std::vector<Route> more)
    : app_(app), routes_(std::move(more)), fields_(parse_json(*embedded_file("routes.json"), "routes.json")) {
  for (const auto group :
       {answer_routes, book_routes, case_routes, compare_routes, conversation_routes, inspect_routes,
        finding_routes, job_routes, lab_routes, lesson_routes, model_routes, part_routes, roleplay_routes,
        setup_routes, steering_routes, training_routes, weight_routes, why_routes})
    std::ranges::move(group(), std::back_inserter(routes_));
}

const Route* Router::find(std::string_view method, std::string_view path) const {
  const auto route =
      std::ranges::find_if(routes_, [&](const Route& r) { return r.path == path && r.method == method; });
  return route == routes_.end() ? nullptr : &*route;
}

bool Router::takes_file(std::string_view method, std::string_view path) const {
  const Route* route = find(method, path);
  return route != nullptr && route->kind == Route::Kind::kFile;
}

Json Router::read_body(const ApiRequest& request, const Route& route) const {
  if (route.kind == Route::Kind::kFile) return {};
  Json body = request.body.empty() ? Json::object() : parse_json(request.body, "The request");
  if (!body.is_object()) throw Error("The request must be a JSON object, not {}.", excerpt(body));
  std::vector<std::string_view> known;
  for (const Json& name : fields_.at(fmt::format("{} {}", route.method, route.path)))
    known.emplace_back(name.get_ref<const std::string&>());
  require_fields(body, route.path, known);
  return body;
}

ApiReply Router::call(const ApiRequest& request) {
  std::string path(request.path);
  const bool has_braces = path.find('{') != std::string::npos;
  std::vector<int> ids = take_ids(path);
  const Route* route = has_braces ? nullptr : find(request.method, path);
  if (route == nullptr) {
    const bool known = !has_braces && std::ranges::count(routes_, path, &Route::path) > 0;
    return reply({{"error", fmt::format("There is no route {} {}.", request.method, request.path)}},
                 known ? 405 : 404);
  }
  Call call(app_, request, std::move(ids), read_body(request, *route));
  if (const auto* handle = std::get_if<Route::JobHandler>(&route->handle)) {
    // The job outlives the request's own text, and works with the model that was in use when it was asked
    // for.
    call.request = {route->method, route->path, "", request.parameters, request.caller};
    call.model_if_any();
    return reply_later(app_, route->path,
                       [handle = *handle, call = std::move(call)] { return handle(call); });
  }
  const auto& handle = std::get<Route::Handler>(route->handle);
  if (route->kind == Route::Kind::kQuick) return handle(call);

  const std::unique_ptr<Router, void (*)(Router*)> leave(this, [](Router* busy) { --busy->slow_requests_; });
  if (++slow_requests_ > kMaxSlowRequests) {
    throw Error(Error::Kind::kBusy,
                fmt::format("{} slow requests are under way. Try again in a moment.", kMaxSlowRequests));
  }
  return handle(call);
}

ApiReply Router::respond(const ApiRequest& request) {
  try {
    return call(request);
  } catch (const std::exception& failure) {
    return refusal_for(failure);
  }
}

}  // namespace seeit
