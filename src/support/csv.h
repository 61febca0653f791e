#pragma once

#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

// Writes one line. A text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(const std::vector<Json>& cells);

}  // namespace seeit
