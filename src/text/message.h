#pragma once

#include <string>

namespace seeit {

struct Message {
  std::string role;
  std::string content;

  bool operator==(const Message&) const = default;
};

}  // namespace seeit
