#pragma once

#include <string_view>

#include "support/json.h"

// Other programs' characters, turned into a card's JSON.
namespace seeit {

// text-generation-webui writes YAML.
bool is_yaml_card(std::string_view text);
Json translate_yaml_card(std::string_view text);

// Backyard AI's archive holds a character and a list of scenarios.
Json translate_backyard_card(const Json& character, const Json& scenarios);

}  // namespace seeit
