#include "support/csv.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace seeit {
namespace {

// Takes a quoted cell from the front of `text`, unless its quote is never closed before the end of a cell.
std::optional<std::string> take_quoted(std::string_view& text, std::string_view enders) {
  std::size_t end = text.find('"', 1);
  while (end != std::string_view::npos && text.substr(end + 1).starts_with('"'))
    end = text.find('"', end + 2);
  if (end == std::string_view::npos ||
      (end + 1 < text.size() && enders.find(text[end + 1]) == std::string_view::npos))
    return std::nullopt;
  std::string cell(text.substr(1, end - 1));
  boost::replace_all(cell, "\"\"", "\"");
  boost::replace_all(cell, "\r\n", "\n");
  text.remove_prefix(end + 1);
  return cell;
}

CsvRow take_row(std::string_view& text, char separator, bool padded) {
  const std::string enders = {separator, '\r', '\n'};
  CsvRow row;
  for (bool more = true; more;) {
    std::optional<std::string> cell = text.starts_with('"') ? take_quoted(text, enders) : std::nullopt;
    row.unclosed = !cell && text.starts_with('"');
    const std::size_t end = std::min(text.find_first_of(row.unclosed ? "\r\n" : enders), text.size());
    row.cells.push_back(cell.value_or(std::string(text.substr(0, end))));
    text.remove_prefix(end);
    more = text.starts_with(separator);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    if (more && padded && text.starts_with(' ')) text.remove_prefix(1);
  }
  return row;
}

}  // namespace

std::vector<CsvRow> read_csv(std::string_view text) {
  const std::size_t found = text.find_first_of(",;\t\r\n");
  const char separator =
      found != std::string_view::npos && (text[found] == ';' || text[found] == '\t') ? text[found] : ',';
  const bool padded =
      found != std::string_view::npos && text.substr(found).starts_with(std::string{separator, ' '});
  const auto is_blank = [](const std::string& cell) {
    return cell.find_first_not_of(" \t") == std::string::npos;
  };
  std::vector<CsvRow> rows;
  for (int line = 1; !text.empty();) {
    const std::string_view start = text;
    CsvRow row = take_row(text, separator, padded);
    row.line = line;
    line +=
        std::max(1, static_cast<int>(std::ranges::count(start.substr(0, start.size() - text.size()), '\n')));
    if (!std::ranges::all_of(row.cells, is_blank)) rows.push_back(std::move(row));
  }
  return rows;
}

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
