#include "cases/rows.h"

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "support/files.h"
#include "text/regex.h"
#include "text/script_sandbox.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxTableBytes = std::size_t{8} << 20;
constexpr int kMaxTitleLines = 10;

// 3.10 and 3.1 are one number, but the model is to score the text that the user wrote.
Json parse_keeping_numbers(std::string_view text, std::string_view source) {
  static const Regex string_or_number(R"("(?:[^"\\]++|\\.)*+"|-?\d[\d.eE+-]*)");
  parse_json(text, source);  // A mistake is reported at its place in the user's own text.
  std::string quoted;
  string_or_number.split(text, [&](std::string_view piece, bool matched) {
    quoted += matched && !piece.starts_with('"') ? fmt::format("\"{}\"", piece) : piece;
  });
  return parse_json(quoted, source);
}

TableRow row_from(int number, const Json& object) {
  TableRow row{number};
  if (!object.is_object()) return {.number = number, .error = "It must be a JSON object."};
  for (const auto& item : object.items()) row.cells.emplace_back(item.key(), item.value());
  return row;
}

std::vector<TableRow> from_json_lines(const std::string& text) {
  std::vector<TableRow> rows;
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    try {
      if (!trim(line).empty()) rows.push_back(row_from(number, parse_keeping_numbers(line, "It")));
    } catch (const Error& refusal) {
      rows.push_back({.number = number, .error = refusal.what()});
    }
  }
  return rows;
}

Json csv_rows(ScriptSandbox& reader, std::string_view text, const std::string& path) {
  try {
    return parse_json(reader.call("rows", text), path);
  } catch (const Error& failure) {
    throw Error("{} cannot be read as CSV ({}). JSON Lines has no such limit.", path, failure.what());
  }
}

TableRow row_under(const std::vector<std::string>& headings, const Json& read, int lines_before) {
  TableRow row{field<int>(read, "line") + lines_before};
  const Json& cells = read["cells"];
  if (read["strayQuote"] == true) {
    row.error = "A quote in it is not closed where its cell ends.";
  } else if (cells.size() > headings.size()) {
    row.error = fmt::format("It has {} cells under {} headings. A text with a comma needs quotes.",
                            cells.size(), headings.size());
  }
  for (std::size_t column = 0; column < headings.size(); ++column)
    row.cells.emplace_back(headings[column], column < cells.size() && !row.error ? cells[column] : Json(""));
  return row;
}

std::vector<TableRow> from_csv(std::string_view text, const std::string& path, auto is_heading_row) {
  if (text.size() > kMaxTableBytes)
    throw Error("{} is larger than the limit of {} MiB for CSV. Use JSON Lines.", path, kMaxTableBytes >> 20);
  ScriptSandbox reader("csv.js");
  bool under_a_title = false;
  for (int skipped = 0; skipped <= kMaxTitleLines && !text.empty(); ++skipped) {
    if (text.starts_with("```"))  // Its closing line would be run as a prompt.
      throw Error("{} is wrapped in a Markdown fence. Remove the lines of ```.", path);
    const std::string_view line = text.substr(0, text.find('\n'));
    const Json first = csv_rows(reader, line, path);
    if (!first.empty() && is_heading_row(first[0]["cells"], under_a_title)) {
      const Json read = csv_rows(reader, text, path);
      std::vector<TableRow> rows;
      for (std::size_t index = 1; index < read.size(); ++index)
        rows.push_back(row_under(first[0]["cells"], read[index], skipped));
      return rows;
    }
    under_a_title = under_a_title || !first.empty();
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  throw Error(R"({} must start with a line of headings that has "prompt", or hold one JSON object a line.)",
              path);
}

}  // namespace

std::vector<TableRow> read_table(std::string text, const std::string& path,
                                 bool (*is_heading_row)(const std::vector<std::string>&, bool)) {
  if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0"))
    throw Error("{} is a spreadsheet's own file, or another archive. Export it as CSV, in UTF-8.", path);
  require_utf8(text, path);
  text = boost::replace_all_copy(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');

  if (trim(text).starts_with('[') && (path.ends_with(".json") || Json::accept(text))) {
    std::vector<TableRow> rows;
    for (const Json& object : parse_keeping_numbers(text, path))
      rows.push_back(row_from(static_cast<int>(rows.size()) + 1, object));
    return rows;
  }
  if (path.ends_with(".json") && trim(text).starts_with('/'))
    throw Error("{} starts with a comment, which JSON does not allow. Remove it.", path);
  if (trim(text).starts_with('{') || path.ends_with(".jsonl")) return from_json_lines(text);
  return from_csv(text, path, is_heading_row);
}

}  // namespace seeit
