#include "server/gate.h"

#include <fmt/format.h>

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr std::size_t kSecretBytes = 24;

// Any port will do, so that an SSH tunnel works. Any other name could be one that a stranger points at this
// machine.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != host.npos && host.find_first_not_of("0123456789", colon + 1) == host.npos)
    host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

http::Response refuse(const http::Request& request, int status, std::string_view message) {
  if (request.path.starts_with("/api/")) return http::error_response(status, message);
  return {
      .status = status, .content_type = "text/plain; charset=utf-8", .body = fmt::format("{}\n", message)};
}

}  // namespace

// Cookies are shared between ports, so each wall needs a name of its own.
Gate::Gate(int port)
    : port_(port), secret_(random_hex(kSecretBytes)), cookie_name_(fmt::format("seeit_{}", port)) {}

std::string Gate::link() const {
  return fmt::format("http://127.0.0.1:{}/?key={}", port_, secret_);
}

std::optional<http::Response> Gate::check(const http::Request& request) const {
  const std::string_view host = request.header("host");
  if (!is_loopback(host))
    return refuse(request, 403, "The wall answers only to the Host localhost or 127.0.0.1.");
  const std::string_view origin = request.header("origin");
  if (!origin.empty() && origin != fmt::format("http://{}", host)) {
    return refuse(request, 403, "A page from another Origin may not use the wall.");
  }

  if (request.method == "GET" && request.path == "/" && same_secret(request.parameter("key"), secret_)) {
    // The redirect takes the secret out of the address bar, which may be on a projector.
    return http::Response{.status = 303,
                          .content_type = "text/plain",
                          .headers = {{"Location", "/"},
                                      {"Set-Cookie", fmt::format("{}={}; Path=/; HttpOnly; SameSite=Lax",
                                                                 cookie_name_, secret_)}}};
  }
  if (same_secret(http::value_in(request.header("cookie"), ';', cookie_name_), secret_) ||
      same_secret(request.header("authorization"), "Bearer " + secret_)) {
    return std::nullopt;
  }
  return refuse(request, 401,
                "The wall needs its secret. Open the link that seeit printed: it is new at each launch.");
}

}  // namespace seeit
