#pragma once

#include <string>

namespace seeit {

struct Message {
  std::string role;
  std::string content;
};

}  // namespace seeit
