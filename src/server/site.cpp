#include "server/site.h"

#include <array>
#include <filesystem>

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
  const std::string name = request.path == "/" ? "page/index.html" : "page" + request.path;
  const auto file = embedded_file(name);
  if (!file || request.method != "GET") throw Error(Error::Kind::kNotFound, "There is no such page.");
  return {.content_type = types.at(std::filesystem::path(name).extension()), .body = std::string(*file)};
}

http::Response route(const Gate& gate, Api& api, const http::Request& request) {
  try {
    if (auto response = gate.check(request)) return *std::move(response);
    return request.path.starts_with("/api/") ? call_api(api, request) : page_file(request);
  } catch (const Error& refusal) {
    constexpr std::array kStatusOfKind = {400, 404, 409, 503};
    return http::error_response(kStatusOfKind.at(static_cast<std::size_t>(refusal.kind())), refusal.what());
  } catch (const std::exception& failure) {
    return http::error_response(500, explain(failure));
  }
}

}  // namespace

http::Response respond(const Gate& gate, Api& api, const http::Request& request) {
  http::Response response = route(gate, api, request);
  response.headers.insert({{"Content-Security-Policy", kContentPolicy},
                           {"Cross-Origin-Resource-Policy", "same-origin"},
                           {"X-Content-Type-Options", "nosniff"},
                           {"Cache-Control", "no-store"}});
  return response;
}

}  // namespace seeit
