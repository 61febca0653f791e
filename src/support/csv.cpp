#include "support/csv.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

namespace seeit {

std::string csv_line(const std::vector<Json>& cells) {
  std::vector<std::string> written;
  for (const Json& cell : cells) {
    if (!cell.is_string()) {
      written.push_back(dump(cell) == "null" ? "" : dump(cell));
      continue;
    }
    const auto& text = cell.get_ref<const std::string&>();
    const std::size_t first = text.find_first_not_of(" \n");
    const bool formula = first != std::string::npos &&
                         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
    written.push_back(
        fmt::format("\"{}{}\"", formula ? "'" : "", boost::replace_all_copy(text, "\"", "\"\"")));
  }
  return fmt::format("{}\r\n", fmt::join(written, ","));
}

}  // namespace seeit
