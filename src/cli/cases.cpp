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

void set_fields(Json& fields, const Json& object) {
  if (!object.is_object()) throw Error("It must be a JSON object.");
  for (const auto& item : object.items()) set_field(fields, item.key(), item.value());
}

std::vector<Case> from_json_list(const Json& list) {
  std::vector<Case> cases;
  for (int row = 1; const Json& object : list)
    cases.push_back(read_case(row++, [&](Json& fields) { set_fields(fields, object); }));
  return cases;
}

std::vector<Case> from_json_lines(const std::string& text) {
  std::vector<Case> cases;
  std::istringstream lines(text);
  std::string line;
  for (int row = 1; std::getline(lines, line); ++row) {
    if (trim(line).empty()) continue;
    cases.push_back(read_case(row, [&](Json& fields) { set_fields(fields, parse_json(line, "It")); }));
  }
  return cases;
}

// The rows from the headings on. Under a title it takes two headings, since one could be a prompt.
std::vector<CsvRow> table_in(std::string_view text, const std::string& path) {
  constexpr int kMaxTitleLines = 10;
  for (int skipped = 0; skipped <= kMaxTitleLines && !text.empty(); ++skipped) {
    if (text.starts_with("```"))  // Its closing line would be run as a prompt.
      throw Error("{} is wrapped in a Markdown fence. Remove the lines of ```.", path);
    std::vector<CsvRow> rows = read_csv(text);
    if (rows.empty()) break;
    const std::vector<std::string>& headings = rows[0].cells;
    const auto known = std::ssize(headings) - std::ranges::count(headings, "", field_named);
    if (std::ranges::count(headings, "text", field_named) > 0 && (skipped == 0 || known > 1)) {
      for (CsvRow& row : rows) row.line += skipped;
      return rows;
    }
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  throw Error(R"({} must start with a line of headings that has "prompt", or hold one JSON object a line.)",
              path);
}

std::vector<Case> from_csv(const std::string& text, const std::string& path) {
  const std::vector<CsvRow> rows = table_in(text, path);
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
  std::vector<Case> cases;
  if (trim(text).starts_with('[') && (path.ends_with(".json") || Json::accept(text))) {
    cases = from_json_list(parse_json(text, path));
  } else if (trim(text).starts_with('{') || path.ends_with(".jsonl")) {
    cases = from_json_lines(text);
  } else {
    cases = from_csv(text, path);
  }
  if (cases.empty()) throw Error("{} has no cases.", path);
  return cases;
}

}  // namespace seeit::cli
