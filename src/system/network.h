#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seeit {

struct Url {
  std::string scheme;
  std::string host;  // An IPv6 address keeps its brackets.
  int port = 0;
  std::string path;  // It has no slash at its end.

  // Gives "host:port", or only the host if the port is the scheme's usual one.
  std::string authority() const;
  std::string origin() const { return scheme + "://" + authority(); }
};

// Takes "host:port" as http. Throws for anything but a plain http or https address.
Url parse_url(std::string_view text);

bool is_loopback(std::string_view host);
bool is_ip_address(std::string_view host);

// A port on loopback that nothing uses just now.
int free_port();
// This machine's address on the local network, if it has one.
std::optional<std::string> local_address();

}  // namespace seeit
