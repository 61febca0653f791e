#include "server/gate.h"

#include <fmt/format.h>

#include "server/openai/endpoint.h"
#include "support/crypto.h"
#include "system/crypto.h"

namespace seeit {
namespace {

constexpr std::size_t kSecretBytes = 24;
constexpr std::size_t kViewerIdBytes = 8;
constexpr const char* kViewerCookie = "seeit_room";  // It outlasts the port that the wall has today.

std::string_view without_port(std::string_view authority) {
  const std::size_t colon = authority.rfind(':');
  const bool has_port =
      colon != authority.npos && authority.find_first_not_of("0123456789", colon + 1) == authority.npos;
  return has_port ? authority.substr(0, colon) : authority;
}

}  // namespace

http::Response refuse(const http::Request& request, int status, std::string_view message) {
  if (request.path.starts_with("/api/") || openai::is_for_clients(request.path))
    return http::error_response(status, message);
  return {
      .status = status, .content_type = "text/plain; charset=utf-8", .body = fmt::format("{}\n", message)};
}

// Cookies are shared between ports, so each wall needs a name of its own.
Gate::Gate(int port, Reach reach, Room& room, StoredKey& client_key)
    : port_(port),
      reach_(std::move(reach)),
      room_(room),
      client_key_(client_key),
      secret_(random_hex(kSecretBytes)),
      cookie_name_(fmt::format("seeit_{}", port)) {}

std::string Gate::own_origin() const {
  return reach_.public_url ? outside_origin() : fmt::format("http://127.0.0.1:{}", port_);
}

std::string Gate::link() const {
  return fmt::format("{}/?key={}", own_origin(), secret_);
}

std::string Gate::client_url() const {
  return own_origin() + "/v1";
}

std::string Gate::outside_origin() const {
  if (reach_.public_url) return reach_.public_url->origin();
  return fmt::format("http://{}:{}",
                     (reach_.on_the_network ? local_address() : std::nullopt).value_or("127.0.0.1"), port_);
}

std::optional<std::string> Gate::room_link() const {
  const auto admission = room_.admission();
  return admission ? std::optional(fmt::format("{}/room/?key={}", outside_origin(), admission->key))
                   : std::nullopt;
}

// Any port will do, so that an SSH tunnel works. Any other name could be one that a stranger points at this
// machine, which cannot be done with a bare address.
bool Gate::is_our_host(std::string_view authority) const {
  const std::string_view host = without_port(authority);
  return is_loopback(host) || (reach_.public_url && host == reach_.public_url->host) ||
         (reach_.on_the_network && is_ip_address(host));
}

// The redirect takes the key out of the address bar, which may be on a projector.
http::Response Gate::welcome(const http::Request& request, const std::string& cookie) const {
  const std::optional<Url>& outside = reach_.public_url;
  const bool secure = outside && outside->scheme == "https" && request.header("host") == outside->authority();
  return {.status = 303,
          .content_type = "text/plain",
          .headers = {{"Location", request.path},
                      {"Set-Cookie", fmt::format("{}; Path=/; HttpOnly; SameSite=Lax{}", cookie,
                                                 secure ? "; Secure" : "")}}};
}

Caller Gate::identify(const http::Request& request) const {
  using enum Caller::Role;
  const std::string_view host = request.header("host");
  if (!is_our_host(host)) {
    return {.response = refuse(
                request, 403,
                "The wall answers only to the Host localhost or 127.0.0.1, or to the one in --public-url.")};
  }
  const std::string_view origin = request.header("origin");
  if (!origin.empty() && origin != fmt::format("http://{}", host) &&
      !(reach_.public_url && origin == reach_.public_url->origin())) {
    return {.response = refuse(request, 403, "A page from another Origin may not use the wall.")};
  }

  const std::string_view cookies = request.header("cookie");
  const std::string_view pass = http::value_in(cookies, ';', kViewerCookie);
  // The stored keys are read only for a request that may need them.
  const auto admission = !pass.empty() || request.path == "/room/" ? room_.admission() : nullptr;
  const std::string_view viewer = pass.substr(std::min(pass.size(), pass.find('.') + 1), 2 * kViewerIdBytes);
  const bool is_viewer = admission && same_secret(pass.substr(0, pass.find('.')), admission->key);
  if (const std::string_view key = request.parameter("key"); request.method == "GET") {
    if (request.path == "/" && same_secret(key, secret_))
      return {.response = welcome(request, fmt::format("{}={}", cookie_name_, secret_))};
    if (request.path == "/room/" && admission && same_secret(key, admission->key)) {
      const std::string id = is_viewer ? std::string(viewer) : random_hex(kViewerIdBytes);
      return {.response = welcome(
                  request, fmt::format("{}={}.{}; Max-Age=2592000", kViewerCookie, admission->key, id))};
    }
  }
  if (same_secret(http::value_in(cookies, ';', cookie_name_), secret_) ||
      same_secret(request.header("authorization"), "Bearer " + secret_)) {
    return {.role = kPresenter, .id = "presenter"};
  }
  if (!request.header("authorization").empty() || !request.header("x-api-key").empty()) {
    const std::string key = client_key_.get();
    if (same_secret(request.header("authorization"), "Bearer " + key) ||
        same_secret(request.header("x-api-key"), key))
      return {.role = kClient};
  }
  return is_viewer ? Caller{.role = kViewer, .id = std::string(viewer)} : Caller{};
}

}  // namespace seeit
