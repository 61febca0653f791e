#include "cli/measure.h"

#include <unistd.h>

#include <cmath>
#include <numbers>

#include "book/asking.h"
#include "cli/terminal.h"
#include "support/csv.h"
#include "support/files.h"
#include "support/job.h"

namespace seeit::cli {
namespace {

Json given_by_flags(const MeasureOptions& options) {
  return {{"text", options.text == "-" ? read_text_file("-") : options.text},
          {"answer", or_null(options.answer)},
          {"system", or_null(options.system)},
          {"other_text", or_null(options.other_text)},
          {"other_system", or_null(options.other_system)}};
}

void print_csv(const Measure& measure, const Json& result, const std::vector<Json>& lead) {
  for (const Json& item : result[measure.table]) {
    std::vector<Json> cells = lead;
    for (const char* column : measure.columns)
      cells.push_back((item.contains(column) ? item : result)[column]);
    fmt::print("{}", csv_line(cells));
  }
}

void print_headings(const Measure& measure, std::vector<Json> cells) {
  cells.insert(cells.end(), measure.columns.begin(), measure.columns.end());
  fmt::print("{}", csv_line(cells));
}

Json measured(const Measure& measure, const Json& fields) {
  Json result = wait_for([&] { return measure.run(fields); });
  result["model"] = to_json(variant_of(measure.engine->info()));
  return result;
}

Json result_of(const Case& one, const Measure& measure, Json fields) {
  try {
    if (one.error) throw Error("{}", *one.error);
    fields.update(one.fields);
    return measured(measure, fields);
  } catch (const Error& refusal) {
    print_error(fmt::format("Row {}: {}", one.row, refusal.what()));
    return {{"error", refusal.what()}};
  }
}

void run_cases(const Cases& file, const Measure& measure, const MeasureOptions& options) {
  const std::vector<Case>& cases = file.rows;
  const Json usual = given_by_flags(options);
  if (options.csv) print_headings(measure, {"row"});
  Json results = Json::array();
  int bad = 0;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const int row = cases[index].row;
    fmt::print(stderr, "Case {} of {}\n", index + 1, cases.size());
    Json result = result_of(cases[index], measure, usual);
    const bool failed = result.contains("error");
    bad += failed ? 1 : 0;
    if (options.json) {
      results.emplace_back(std::move(result))["row"] = row;
    } else if (!failed && options.csv) {
      print_csv(measure, result, {row});
    } else if (!failed) {
      fmt::print("Row {}\n", row);
      measure.print(result);
    }
    std::fflush(stdout);
  }
  if (options.json)
    fmt::print("{}\n", dump({{"cases", std::move(results)}, {"unused_columns", file.unused_columns}}));
  if (bad > 0) throw Error("{} of the {} rows could not be run.", bad, cases.size());
}

}  // namespace

void run_measure(const MeasureOptions& options, CaseUse use, const std::function<Measure()>& prepare) {
  if (options.cases_file.empty() == options.text.empty()) throw Error("Give either a text or --cases.");
  if (!options.cases_file.empty()) {
    use.has_answer = options.answer.has_value();
    use.has_other = options.other_text || options.other_system || options.other_model ||
                    options.other_precision || options.other_edits.any();
    const Cases cases = read_cases(read_text_file(options.cases_file), options.cases_file, use);
    for (const std::string& column : cases.unused_columns)
      fmt::print(stderr, "The column {} is not used.\n", harmless(excerpt(column)));
    return run_cases(cases, prepare(), options);
  }
  const Json fields = given_by_flags(options);
  const Measure measure = prepare();
  const Json result = measured(measure, fields);
  if (options.json) return fmt::print("{}\n", dump(result));
  if (!options.csv) return measure.print(result);
  print_headings(measure, {});
  print_csv(measure, result, {});
}

std::shared_ptr<Engine> engine_for(const MeasureOptions& options) {
  return with_edits(load_builtin(options.model, terminal_progress()), options.edits);
}

Task<Subject> subject_of(Engine& engine, const Json& fields, const MeasureOptions& options) {
  return seeit::subject_of(engine, question_of(fields, options),
                           optional_field<std::string>(fields, "answer"), options.max_tokens, options.rival);
}

void print_standing(const Json& result) {
  fmt::print("“{}”: {}", harmless(result["answer"].get<std::string>()), odds_text(result["logprob"]));
  if (result.contains("rival"))
    fmt::print(", a lead of {:+.3f} over “{}”", result["lead"].get<double>(),
               harmless(result["rival"].get<std::string>()));
  fmt::print("\n");
}

void ProgressLine::show(std::string_view text) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\x1B[K{}", text);
}

Question question_of(const Json& fields, const MeasureOptions& options) {
  return {
      .text = fields["text"], .system = optional_field<std::string>(fields, "system"), .raw = options.raw};
}

std::string odds_text(const Json& logprob) {
  if (!logprob.is_number() || std::isnan(logprob.get<double>())) return "none";
  const double digits = -logprob.get<double>() / std::numbers::ln10;
  if (digits <= 2) return percent(std::exp(logprob.get<double>()));
  if (digits < 6) return fmt::format("1 in {:.0f}", std::pow(10, digits));
  return fmt::format("1 in {:.1f}e{:.0f}", std::pow(10, digits - std::floor(digits)), std::floor(digits));
}

}  // namespace seeit::cli
