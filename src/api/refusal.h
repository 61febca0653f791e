#pragma once

#include <string_view>

#include "support/json.h"

namespace seeit {

// The body of a refusal. A message that sentences.json lists also gets its code and its values, which a
// client can test for, or put into another language.
Json refusal_json(std::string_view message);

}  // namespace seeit
