#pragma once

#include <optional>
#include <string>

#include "server/http.h"

namespace seeit {

// Lets in only whoever has this launch's secret, and no other web site that they have open.
class Gate {
 public:
  explicit Gate(int port);

  // The link that opens the wall.
  std::string link() const;
  // The response that turns a request away or trades its link for a cookie. Nothing if it may go on.
  std::optional<http::Response> check(const http::Request& request) const;

 private:
  int port_;
  std::string secret_;
  std::string cookie_name_;
};

}  // namespace seeit
