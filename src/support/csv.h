#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"

namespace seeit {

struct CsvRow {
  int line = 0;  // The row starts on this line, counting from 1.
  std::vector<std::string> cells;
  bool unclosed = false;  // A quote in it is never closed. The row then ends with its first line.
};

// Reads RFC 4180, and skips empty rows. As spreadsheets differ by country, the first line says whether cells
// end at commas, semicolons or tabs, and whether a space follows each.
std::vector<CsvRow> read_csv(std::string_view text);

// Writes one line. A text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(const std::vector<Json>& cells);

}  // namespace seeit
