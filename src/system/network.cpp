#include "system/network.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <regex>

#include "support/error.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxUrlBytes = 500;

int usual_port(const std::string& scheme) {
  return scheme == "https" ? 443 : 80;
}

// Containers and VPNs add networks that no phone in the room is on.
bool is_virtual(std::string_view name) {
  return std::ranges::any_of(std::array{"docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "wg"},
                             [&](const char* start) { return name.starts_with(start); });
}

}  // namespace

std::string Url::authority() const {
  return port == usual_port(scheme) ? host : fmt::format("{}:{}", host, port);
}

Url parse_url(std::string_view text) {
  static const std::regex form(
      R"(\s*(?:(https?)://)?([\w.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?(/[\w./~%+-]*)?\s*)", std::regex::icase);
  std::match_results<std::string_view::const_iterator> parts;
  // The text is not repeated, since what is wrong with it may be a password.
  if (text.size() > kMaxUrlBytes || !std::regex_match(text.begin(), text.end(), parts, form))
    throw Error("An address must look like http://host:8000, with no password, query or fragment.");
  Url url{.scheme = parts[1].matched ? parts[1].str() : "http", .host = parts[2], .path = parts[4]};
  for (std::string* part : {&url.scheme, &url.host})
    std::ranges::transform(*part, part->begin(), [](unsigned char c) { return std::tolower(c); });
  url.port = parts[3].matched ? std::stoi(parts[3]) : usual_port(url.scheme);
  if (url.port < 1 || url.port > UINT16_MAX) throw Error("There is no port {}.", url.port);
  url.path.erase(url.path.find_last_not_of('/') + 1);
  return url;
}

bool is_loopback(std::string_view host) {
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

bool is_ip_address(std::string_view host) {
  in6_addr ignored{};
  if (host.starts_with('[') && host.ends_with(']'))
    return inet_pton(AF_INET6, std::string(host.substr(1, host.size() - 2)).c_str(), &ignored) == 1;
  return inet_pton(AF_INET, std::string(host).c_str(), &ignored) == 1;
}

int free_port() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* plain = reinterpret_cast<sockaddr*>(&address);
  const bool found = probe >= 0 && bind(probe, plain, size) == 0 && getsockname(probe, plain, &size) == 0;
  if (probe >= 0) close(probe);
  if (!found) throw Error("No port is free on this machine.");
  return ntohs(address.sin_port);
}

std::optional<std::string> local_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET || is_virtual(entry->ifa_name) ||
        (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) {
      continue;
    }
    std::array<char, INET_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET, &reinterpret_cast<sockaddr_in*>(entry->ifa_addr)->sin_addr, text.data(),
                     text.size());
  }
  return std::nullopt;
}

}  // namespace seeit
