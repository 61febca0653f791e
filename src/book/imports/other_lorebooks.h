#pragma once

#include <optional>

#include "support/json.h"

namespace seeit {

// Gives a lorebook of NovelAI, Agnai or RisuAI with SillyTavern's names for its fields, or nothing for any
// other file.
std::optional<Json> translate_lorebook(const Json& json);

}  // namespace seeit
