#pragma once

#include <string_view>
#include <vector>

namespace seeit {

// The sentences of a user's message that state a fact, in order. Questions, requests and small talk are left
// out. Rules decide this, because a small model that is asked for facts finds some in "Hello!".
std::vector<std::string_view> statements_in(std::string_view message);

}  // namespace seeit
