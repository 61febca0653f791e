#pragma once

#include <optional>
#include <string_view>

namespace seeit {

// A file that scripts/build-assets.ts built into the program. A NUL byte follows its content.
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace seeit
