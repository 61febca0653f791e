#include "server/page_files.h"

#include <filesystem>

#include "support/embedded.h"
#include "support/error.h"

namespace seeit {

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

}  // namespace seeit
