#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

struct TableRow {
  int number = 0;                                   // Its line in the file, or its place in a JSON list.
  std::vector<std::pair<std::string, Json>> cells;  // Each with its heading. A number is kept as its text.
  std::optional<std::string> error;
};

// Reads JSON Lines, a JSON list, or CSV. `path` names the text. `is_heading_row` finds a CSV file's headings
// under any title.
std::vector<TableRow> read_table(std::string text, const std::string& path,
                                 bool (*is_heading_row)(const std::vector<std::string>&, bool under_a_title));

}  // namespace seeit
