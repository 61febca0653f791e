#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace seeit {

// The names and values of a YAML mapping, as text. A value that is a list or a mapping is empty.
std::vector<std::pair<std::string, std::string>> yaml_fields(std::string_view text);

}  // namespace seeit
