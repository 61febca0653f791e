#include "book/asking.h"
#include "cli/measure.h"
#include "cli/terminal.h"
#include "support/csv.h"
#include "support/files.h"

namespace seeit::cli {
namespace {

template <class T>
std::vector<std::optional<T>> each_or_the_usual(const std::vector<T>& given) {
  return given.empty() ? std::vector<std::optional<T>>(1)
                       : std::vector<std::optional<T>>(given.begin(), given.end());
}

// Adds a column to the table.
void run_version(Engine& engine, const std::optional<std::string>& system, const Cases& file,
                 const CasesOptions& options, Json& table) {
  std::vector<TestCase> cases;
  std::vector<std::size_t> rows;
  Json& version = table["versions"].emplace_back(Json{{"system", or_null(system)},
                                                      {"model", engine.info().name},
                                                      {"precision", engine.info().precision},
                                                      {"identity", variant_of(engine.info()).identity()},
                                                      {"passed", 0},
                                                      {"failed", 0}});
  const auto record = [&](std::size_t row, const Json& result) {
    table["cases"][row]["results"].push_back(result);
    if (result["passed"].is_null()) return;
    Json& total = version[result["passed"] == true ? "passed" : "failed"];
    total = total.get<int>() + 1;
  };
  for (std::size_t row = 0; row < file.rows.size(); ++row) {
    if (file.rows[row].error) {
      record(row, to_json(CaseResult{.error = file.rows[row].error}, {}, options.match));
      continue;
    }
    cases.push_back(TestCase::from(file.rows[row]));
    rows.push_back(row);
  }
  const ProgressLine progress;
  finish_job(nullptr, [&] {
    return run_cases(
        engine, cases, {system, options.max_tokens}, [&](std::size_t index, const CaseResult& result) {
          ProgressLine::show(
              fmt::format("Version {}: case {} of {}", table["versions"].size(), index + 1, cases.size()));
          record(rows[index], to_json(result, cases[index], options.match));
        });
  });
}

void print_cases_as_csv(const Json& table) {
  fmt::print("{}", csv_line({"row", "prompt", "expected", "version", "model", "precision", "system", "text",
                             "passed", "logprob", "error"}));
  for (const Json& one : table["cases"]) {
    for (std::size_t column = 0; const Json& result : one["results"]) {
      const Json& version = table["versions"][column++];
      fmt::print("{}", csv_line({one["row"], one["prompt"], one["expected"], column, version["model"],
                                 version["precision"], version["system"], result["text"], result["passed"],
                                 result["logprob"], result["error"]}));
    }
  }
}

void print_case_table(const Json& table) {
  for (const Json& one : table["cases"]) {
    const auto has_passed = [](const Json& result) { return result["passed"] == true; };
    if (std::ranges::all_of(one["results"], has_passed)) continue;
    fmt::print("Row {}: {}, expected {}\n", dump(one["row"]), harmless(excerpt(one["prompt"])),
               harmless(excerpt(one["expected"])));
    for (int column = 0; const Json& result : one["results"]) {
      const Json& passed = result["passed"];
      fmt::print(
          "  {} {:<6}  {}\n", ++column,
          passed.is_null() ? ""
          : passed == true ? "passed"
                           : "FAILED",
          harmless(result["error"].is_null() ? excerpt(result["text"]) : result["error"].get<std::string>()));
    }
  }
  for (int column = 0; const Json& version : table["versions"]) {
    fmt::print("Version {}: {} passed, {} failed · {} at {} · system prompt {}\n", ++column,
               dump(version["passed"]), dump(version["failed"]),
               harmless(version["model"].get<std::string>()), version["precision"].get<std::string>(),
               version["system"].is_null() ? "none" : harmless(excerpt(version["system"])));
  }
}

}  // namespace

void cases(const CasesOptions& options) {
  const Cases file = read_cases(read_text_file(options.file), options.file, {});
  for (const std::string& column : file.unused_columns)
    fmt::print(stderr, "The column {} is not used.\n", harmless(excerpt(column)));
  Json table;
  for (const Case& one : file.rows) {
    table["cases"].push_back({{"row", one.row},
                              {"prompt", member(one.fields, "text")},
                              {"expected", member(one.fields, "answer")}});
  }
  for (const auto& name : each_or_the_usual(options.models)) {
    for (const auto& precision : each_or_the_usual(options.precisions)) {
      ModelOptions model = options.model;
      model.name = name.value_or("");
      model.engine.precision = precision;
      const std::shared_ptr<Engine> engine =
          with_edits((model.served.empty() ? load_builtin : cli::load_engine)(model, terminal_progress()),
                     options.edits);
      for (const auto& system : each_or_the_usual(options.systems))
        run_version(*engine, system, file, options, table);
    }
  }
  options.json  ? fmt::print("{}\n", dump(table))
  : options.csv ? print_cases_as_csv(table)
                : print_case_table(table);
  int failed = 0;
  for (const Json& version : table["versions"]) failed += version["failed"].get<int>();
  std::fflush(stdout);
  if (failed > 0)
    throw Error("{} of {} results failed.", failed, table["versions"].size() * file.rows.size());
}

}  // namespace seeit::cli
