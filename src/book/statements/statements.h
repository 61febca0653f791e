#pragma once

#include <string_view>
#include <vector>

namespace seeit {

// The sentences of a user's message that state a fact, in order. Questions, requests and small talk are left
// out. Rules decide this, because a small model that is asked for facts finds some in "Hello!". There are
// rules for English, Spanish, German and Chinese. A sentence in another language, or in none that can be
// told, is left out.
std::vector<std::string_view> statements_in(std::string_view message);

}  // namespace seeit
