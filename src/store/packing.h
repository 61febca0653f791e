#pragma once

#include <string>
#include <string_view>

#include "support/json.h"

// Prompts and tokens are most of a database, so they are stored as JSON compressed with Zstandard.
namespace seeit {

std::string pack(const Json& record);
Json unpack(std::string_view bytes);

}  // namespace seeit
