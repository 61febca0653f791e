#pragma once

#include "cases/case_file.h"
#include "cli/commands.h"
#include "inspect/scoring.h"
#include "support/task.h"

// score, why, diff, where and patch share their flags, their cases and their ways of printing.
namespace seeit::cli {

struct Measure {
  std::shared_ptr<Engine> engine;
  // Takes a case's fields, with the flags' values where it has none.
  std::function<Task<Json>(const Json& fields)> run;
  std::function<void(const Json& result)> print;
  const char* table = "";            // This list in the result becomes the CSV's rows.
  std::vector<const char*> columns;  // One that the list's items lack is taken from the result itself.
};

// The cases are read before `prepare` loads the models, so that a bad file costs no wait.
void run_measure(const MeasureOptions& options, CaseUse use, const std::function<Measure()>& prepare);

// The model of the flags, with their edits.
std::shared_ptr<Engine> engine_for(const MeasureOptions& options);
Question question_of(const Json& fields, const MeasureOptions& options);
Task<Subject> subject_of(Engine& engine, const Json& fields, const MeasureOptions& options);

// Prints the answer with its odds, and its lead over any rival.
void print_standing(const Json& result);

// One line of standard error that is written over, if a person is reading it. It is cleared at the end.
struct ProgressLine {
  ~ProgressLine() { show(""); }
  static void show(std::string_view text);
};

// Writes odds of any smallness, such as "12.5%" or "1 in 3.2e+45".
std::string odds_text(const Json& logprob);

}  // namespace seeit::cli
