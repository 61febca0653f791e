#include "cli/cases.h"

#include <map>
#include <sstream>

#include "support/csv.h"
#include "support/files.h"
#include "text/unicode.h"

namespace seeit::cli {
namespace {

// It is empty for a heading that we do not know, such as that of the user's own notes.
std::string field_named(std::string_view heading) {
  static const std::map<std::string, std::string> names = {{"text", "text"},
                                                           {"prompt", "text"},
                                                           {"question", "text"},
                                                           {"answer", "answer"},
                                                           {"expected", "answer"},
                                                           {"expected_answer", "answer"},
                                                           {"system", "system"},
                                                           {"system_prompt", "system"},
                                                           {"other_text", "other_text"},
                                                           {"other_system", "other_system"}};
  std::string name = fold_case(trim(heading));
  std::ranges::replace(name, ' ', '_');
  return names.contains(name) ? names.at(name) : "";
}

void set_field(Json& fields, std::string_view heading, const Json& value) {
  const std::string name = field_named(heading);
  if (name.empty() || value.is_null() || value == Json("")) return;
  if (fields.contains(name)) throw Error("It gives the {} twice.", name);
  fields[name] = value.is_number() ? dump(value) : checked<std::string>(value, excerpt(heading));
}

template <class Fill>
Case read_case(int row, const Fill& fill) {
  Case read{.row = row, .fields = Json::object()};
  try {
    fill(read.fields);
    if (!read.fields.contains("text")) throw Error(R"(It has no "prompt".)");
  } catch (const Error& refusal) {
    read.error = refusal.what();
  }
  return read;
}

std::vector<Case> from_json_lines(const std::string& text) {
  std::vector<Case> cases;
  std::istringstream lines(text);
  std::string line;
  for (int row = 1; std::getline(lines, line); ++row) {
    if (trim(line).empty()) continue;
    cases.push_back(read_case(row, [&](Json& fields) {
      const Json json = parse_json(line, "It");
      if (!json.is_object()) throw Error("It must be a JSON object.");
      for (const auto& item : json.items()) set_field(fields, item.key(), item.value());
    }));
  }
  return cases;
}

std::vector<Case> from_csv(const std::string& text, const std::string& path) {
  const std::vector<CsvRow> rows = read_csv(text);
  if (rows.empty() || std::ranges::count(rows[0].cells, "text", field_named) == 0)
    throw Error(R"({} must start with a line of headings that has "prompt", or hold one JSON object a line.)",
                path);
  const std::vector<std::string>& headings = rows[0].cells;
  std::vector<Case> cases;
  for (const CsvRow& row : std::span(rows).subspan(1)) {
    cases.push_back(read_case(row.line, [&](Json& fields) {
      if (row.unclosed) throw Error("A quote in it is not closed where its cell ends.");
      if (row.cells.size() > headings.size())
        throw Error("It has {} cells under {} headings. A text with a comma needs quotes.", row.cells.size(),
                    headings.size());
      for (std::size_t cell = 0; cell < row.cells.size(); ++cell)
        set_field(fields, headings[cell], row.cells[cell]);
    }));
  }
  return cases;
}

}  // namespace

std::vector<Case> read_cases(const std::string& path) {
  const std::string text = read_text_file(path);
  require_utf8(text, path);
  std::vector<Case> cases =
      trim(text).starts_with('{') || path.ends_with(".jsonl") ? from_json_lines(text) : from_csv(text, path);
  if (cases.empty()) throw Error("{} has no cases.", path);
  return cases;
}

}  // namespace seeit::cli
