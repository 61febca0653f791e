#include "cases/case_file.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <map>

#include "cases/rows.h"
#include "support/files.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::string_view kRemark = "remark";

// The headings that people use for each field. A remark is plainly no part of the case.
const std::map<std::string_view, std::vector<std::string_view>> kHeadings = {
    {"text",
     {"prompt", "prompts", "text", "question", "questions", "input", "instruction", "query", "user",
      "user_prompt"}},
    {"answer",
     {"answer", "answers", "expected", "expected_answer", "expected_output", "expected_response",
      "completion", "target", "output", "response", "reference", "continuation", "ideal", "label",
      "ground_truth", "correct_answer"}},
    {"system", {"system", "system_prompt", "system_message"}},
    {"other_text", {"other_text", "other_prompt", "other_question", "other_input"}},
    {"other_system", {"other_system", "other_system_prompt"}},
    {kRemark,
     {"", "#", "id", "row", "index", "name", "note", "notes", "comment", "comments", "category", "tag",
      "tags", "source"}}};

// Empty for a heading that we do not know.
std::string_view field_named(std::string_view heading) {
  std::string name = fold_case(trim(heading));
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
  for (const auto& [field, headings] : kHeadings) {
    if (std::ranges::count(headings, name) > 0) return field;
  }
  return {};
}

// Under a title, a line such as "question,mark" could be a case, so every heading of two must be known.
bool is_heading_row(const std::vector<std::string>& cells, bool under_a_title) {
  const auto known = std::ssize(cells) - std::ranges::count(cells, "", field_named);
  return std::ranges::count(cells, "text", field_named) > 0 &&
         (!under_a_title || known >= std::min<std::ptrdiff_t>(2, std::ssize(cells)));
}

class CaseReader {
 public:
  CaseReader(const std::string& path, const CaseUse& use) : path_(path), use_(use) {}

  Cases read(std::string_view text) && {
    const std::vector<TableRow> table =
        read_table(std::string(without_byte_order_mark(text)), path_, is_heading_row);
    if (table.empty()) throw Error("{} has no cases.", path_);
    for (const TableRow& row : table) sort_headings(row);
    require_clear_meaning();
    for (const TableRow& row : table) {
      Case& one = cases_.rows.emplace_back(Case{row.number, Json::object(), row.error});
      try {
        if (!row.error) one.fields = fields_of(row);
      } catch (const Error& refusal) {
        one.error = refusal.what();
      }
    }
    return std::move(cases_);
  }

 private:
  bool is_used(std::string_view field) const {
    return !field.empty() && field != kRemark && (use_.compares || !field.starts_with("other_"));
  }

  void sort_headings(const TableRow& row) {
    std::map<std::string_view, std::string> in_this_row;
    for (const auto& [heading, cell] : row.cells) {
      const std::string_view field = field_named(heading);
      if (field.empty()) unknown_.insert(heading);
      if (!is_used(field)) {
        if (!heading.empty() || cell != Json("")) cases_.unused_columns.insert(heading);
        continue;
      }
      given_.insert(field);
      if (const auto [first, is_new] = in_this_row.emplace(field, heading); !is_new)
        throw Error("In {}, both {} and {} could be the {}. Rename one of them.", path_,
                    excerpt(first->second), excerpt(heading), field == "text" ? "prompt" : field);
    }
  }

  void require_clear_meaning() const {
    if (unknown_.empty() || !given_.contains("text")) return;
    const auto doubt = [&](std::string_view lacking, std::string_view heading) {
      return Error(
          R"({} has no column for the {}, and {} would not be used. Rename it to "{}", or to "notes".)",
          path_, lacking, excerpt(*unknown_.begin()), heading);
    };
    if (use_.compares && !use_.has_other && !has_other_column()) throw doubt("other prompt", "other_prompt");
    if (!use_.has_answer && !given_.contains("answer")) throw doubt("answer", "answer");
  }

  bool has_other_column() const { return given_.contains("other_text") || given_.contains("other_system"); }

  Json fields_of(const TableRow& row) const {
    Json fields = Json::object();
    bool has_answer_cell = false;
    for (const auto& [heading, cell] : row.cells) {
      const std::string_view field = field_named(heading);
      has_answer_cell = has_answer_cell || field == "answer";
      if (is_used(field) && !cell.is_null() && cell != Json(""))
        fields[field] = checked<std::string>(cell, excerpt(heading));
    }
    if (!fields.contains("text")) throw Error(R"(It has no "prompt".)");
    // Either row would measure something else than its neighbours do.
    const bool needs_answer = has_answer_cell || (given_.contains("answer") && !use_.writes_answer);
    if (needs_answer && !use_.has_answer && !fields.contains("answer")) throw Error("Its answer is empty.");
    if (has_other_column() && !use_.has_other && !fields.contains("other_text") &&
        !fields.contains("other_system"))
      throw Error("Its other prompt is empty, so there is nothing to compare.");
    return fields;
  }

  const std::string& path_;
  const CaseUse& use_;
  Cases cases_;
  std::set<std::string_view> given_;  // The fields that some row has a cell for.
  std::set<std::string> unknown_;
};

}  // namespace

Cases read_cases(std::string_view text, const std::string& name, const CaseUse& use) {
  return CaseReader(name, use).read(text);
}

Cases read_pasted_cases(std::string_view text) {
  const std::string name = "What you pasted";
  std::vector<std::string> first_cells;
  boost::split(first_cells, trim(text.substr(0, text.find('\n'))), boost::is_any_of("\t,;"));
  for (std::string& cell : first_cells) std::erase(cell, '"');
  const bool is_json = trim(text).starts_with('{') || (trim(text).starts_with('[') && Json::accept(text));
  if (is_json || trim(text).empty() || is_heading_row(first_cells, /*under_a_title=*/false))
    return read_cases(text, name, {});
  const bool has_answers = text.find('\t') != std::string_view::npos;
  Cases cases = read_cases(fmt::format("prompt\t{}\n{}", has_answers ? "answer" : "notes", text), name, {});
  for (Case& one : cases.rows) --one.row;
  cases.unused_columns.clear();
  return cases;
}

}  // namespace seeit
