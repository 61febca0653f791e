#include "server/api.h"

#include <algorithm>
#include <charconv>

#include "server/routes/route.h"

namespace seeit {
namespace {

constexpr int kMaxSlowRequests = 8;  // Half of the server's threads, so that Stop always finds one free.

const std::vector<Route>& routes() {
  static const std::vector<Route> all = [] {
    std::vector<Route> joined;
    for (const auto group :
         {model_routes, answer_routes, book_routes, library_routes, room_routes, lab_routes, roleplay_routes})
      std::ranges::copy(group(), std::back_inserter(joined));
    return joined;
  }();
  return all;
}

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

const Route* find_route(std::string_view method, std::string_view path) {
  const auto route =
      std::ranges::find_if(routes(), [&](const Route& r) { return r.path == path && r.method == method; });
  return route == routes().end() ? nullptr : &*route;
}

Json read_body(const http::Request& request, const Route& route) {
  if (route.takes_file) return {};
  Json body = request.body.empty() ? Json::object() : parse_json(request.body, "The request");
  if (!body.is_object()) throw Error("The request must be a JSON object, not {}.", excerpt(body));
  require_fields(body, route.path, route.fields);
  return body;
}

}  // namespace

bool takes_file(const http::Request& request) {
  const Route* route = find_route(request.method, request.path);
  return route != nullptr && route->takes_file;
}

http::Response call_api(Api& api, const http::Request& request, const Caller& caller) {
  std::string path = request.path;
  const bool has_braces = path.find('{') != std::string::npos;
  std::vector<int> ids = take_ids(path);
  const Route* route = has_braces ? nullptr : find_route(request.method, path);
  if (route == nullptr) {
    const bool known = !has_braces && std::ranges::count(routes(), path, &Route::path) > 0;
    return http::error_response(known ? 405 : 404,
                                fmt::format("There is no route {} {}.", request.method, request.path));
  }
  const Call call{.api = api,
                  .request = request,
                  .caller = caller,
                  .ids = std::move(ids),
                  .body = read_body(request, *route)};
  if (!route->slow) return route->handle(call);

  const std::unique_ptr<Api, void (*)(Api*)> leave(&api, [](Api* busy) { --busy->slow_requests; });
  if (++api.slow_requests > kMaxSlowRequests) {
    throw Error(Error::Kind::kBusy,
                fmt::format("{} slow requests are under way. Try again in a moment.", kMaxSlowRequests));
  }
  return route->handle(call);
}

}  // namespace seeit
