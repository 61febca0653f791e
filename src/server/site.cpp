#include "server/site.h"

#include <array>
#include <filesystem>

#include "server/openai/endpoint.h"
#include "support/embedded.h"

namespace seeit {
namespace {

// Nothing loads from elsewhere, and nothing inline runs, whatever a model writes.
constexpr const char* kContentPolicy =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

http::Response page_file(const http::Request& request) {
  static const std::map<std::string, std::string> types = {{".html", "text/html; charset=utf-8"},
                                                           {".js", "text/javascript; charset=utf-8"},
                                                           {".css", "text/css; charset=utf-8"},
                                                           {".svg", "image/svg+xml"},
                                                           {".woff2", "font/woff2"}};
  const std::string& path = request.path;
  if (path == "/monitor" || path == "/room")
    return {.status = 308, .content_type = "text/plain", .headers = {{"Location", path + "/"}}};
  const std::string name =
      path == "/" || path == "/monitor/" || path == "/room/" ? "page/index.html" : "page" + path;
  const auto file = embedded_file(name);
  if (!file || request.method != "GET") throw Error(Error::Kind::kNotFound, "There is no such page.");
  http::Response response{.content_type = types.at(std::filesystem::path(name).extension()),
                          .body = std::string(*file)};
  // Their names change with their contents.
  if (path.starts_with("/assets/"))
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable";
  return response;
}

bool is_for_viewers(const std::string& path) {
  return path == "/room/" || path.starts_with("/assets/") || path.starts_with("/api/audience/");
}

http::Response route(Api& api, const http::Request& request) {
  using enum Caller::Role;
  try {
    const Caller caller = api.gate.identify(request);
    if (caller.response) return *caller.response;
    if (request.path == "/health" && request.method == "GET") return api.health.report();
    if (request.path.starts_with("/v1/")) {
      if (caller.role == kClient || caller.role == kPresenter) return openai::respond(api, request);
      return refuse(request, 401, "That is not the wall's API key. Find it under Roleplay, Your own client.");
    }
    if (caller.role == kClient) return refuse(request, 403, "A client's key opens only /v1/.");
    if (caller.role == kStranger) {
      return refuse(
          request, 401,
          is_for_viewers(request.path) && api.room.admission()
              ? "This link does not open the room any more. Scan the code on the wall again."
              : "The wall needs its secret. Open the link that seeit printed: it is new at each launch.");
    }
    if (caller.role == kViewer && !is_for_viewers(request.path))
      return refuse(request, 403, "A viewer's link opens only the room, at /room/.");
    if (caller.role == kViewer && request.method == "POST" && !api.viewer_posts.allows(caller.id)) {
      return refuse(request, 429,
                    fmt::format("A phone may send {} votes or questions a second. Wait a moment.",
                                api.viewer_posts.per_second()));
    }
    return request.path.starts_with("/api/") ? call_api(api, request, caller) : page_file(request);
  } catch (const Error& refusal) {
    constexpr std::array kStatusOfKind = {400, 404, 409, 503};
    return http::error_response(kStatusOfKind.at(static_cast<std::size_t>(refusal.kind())), refusal.what());
  } catch (const std::exception& failure) {
    return http::error_response(500, explain(failure));
  }
}

}  // namespace

http::Response respond(Api& api, const http::Request& request) {
  http::Response response = route(api, request);
  if (request.path.starts_with("/v1/")) openai::reshape_error(response);
  response.headers.insert({{"Content-Security-Policy", kContentPolicy},
                           {"Cross-Origin-Resource-Policy", "same-origin"},
                           {"Referrer-Policy", "same-origin"},
                           {"X-Content-Type-Options", "nosniff"},
                           {"X-Accel-Buffering", "no"},
                           {"Cache-Control", "no-store"}});
  return response;
}

}  // namespace seeit
