#pragma once

#include <optional>

#include "book/imports/loose.h"

namespace seeit {

// Turns a chat of Kobold Lite, CAI Tools, text-generation-webui, Agnai or RisuAI into a list of SillyTavern's
// lines. Gives nothing for any other JSON. A null in the list starts another chat with the same character.
std::optional<Json> translate_chat(const Json& json, Report& report);

}  // namespace seeit
