#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "room/room.h"
#include "server/http.h"
#include "system/network.h"

namespace seeit {

// How the wall is reached from other machines.
struct Reach {
  bool on_the_network = false;
  std::optional<Url> public_url;  // Behind a proxy.
};

struct Caller {
  enum class Role : std::uint8_t { kStranger, kViewer, kClient, kPresenter };

  Role role = Role::kStranger;
  std::string id;                          // Tells one phone from another.
  std::optional<http::Response> response;  // It is turned away, or its link is traded for a cookie.
};

// Tells the presenter, who has this launch's secret, from viewers and strangers, and keeps out every other
// web site that they have open.
class Gate {
 public:
  Gate(int port, Reach reach, Room& room, StoredKey& client_key);

  // The link that opens the wall.
  std::string link() const;
  // Where other machines find it.
  std::string outside_origin() const;
  std::optional<std::string> room_link() const;
  // What to type into a client as its base URL.
  std::string client_url() const;

  Caller identify(const http::Request& request) const;

 private:
  std::string own_origin() const;
  bool is_our_host(std::string_view authority) const;
  http::Response welcome(const http::Request& request, const std::string& cookie) const;

  int port_;
  Reach reach_;
  Room& room_;
  StoredKey& client_key_;
  std::string secret_;
  std::string cookie_name_;
};

http::Response refuse(const http::Request& request, int status, std::string_view message);

}  // namespace seeit
