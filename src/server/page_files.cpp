#include "server/page_files.h"

#include <filesystem>

#include "support/embedded.h"
#include "support/error.h"

namespace seeit {

http::Response page_response(const std::string& name, std::string content) {
  static const std::map<std::string, std::string> types = {{".html", "text/html; charset=utf-8"},
                                                           {".js", "text/javascript; charset=utf-8"},
                                                           {".css", "text/css; charset=utf-8"},
                                                           {".json", "application/json"},
                                                           {".svg", "image/svg+xml"},
                                                           {".txt", "text/plain; charset=utf-8"},
                                                           {".bin", "application/octet-stream"},
                                                           {".wasm", "application/wasm"},
                                                           {".woff2", "font/woff2"}};
  http::Response response{.content_type = types.at(std::filesystem::path(name).extension()),
                          .body = std::move(content)};
  // Their names change with their contents.
  if (name.starts_with("assets/")) response.headers["Cache-Control"] = "private, max-age=31536000, immutable";
  return response;
}

http::Response page_file(const http::Request& request) {
  const std::string& path = request.path;
  if (path == "/monitor" || path == "/room")
    return {.status = 308, .content_type = "text/plain", .headers = {{"Location", path + "/"}}};
  const std::string name =
      path == "/" || path == "/monitor/" || path == "/room/" ? "index.html" : path.substr(1);
  const auto file = embedded_file("page/" + name);
  if (!file || request.method != "GET") throw Error(Error::Kind::kNotFound, "There is no such page.");
  return page_response(name, std::string(*file));
}

}  // namespace seeit
