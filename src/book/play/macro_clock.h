#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seeit {

// Writes the time in a format of Moment.js, such as "MMMM Do, YYYY", in English. The time is this machine's,
// unless `hours_from_utc` is given.
std::string time_now_as(std::string_view format, std::optional<int> hours_from_utc = {});

}  // namespace seeit
