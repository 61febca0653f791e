// The flags of the commands that measure answers.
#include "cli/flags.h"

namespace seeit::cli {
namespace {

MeasureOptions& add_measure_flags(CLI::App& command, void (*run)(const MeasureOptions&),
                                  const char* about_answer) {
  MeasureOptions& options = on_run(command, run);
  command.add_option("TEXT", options.text, "The prompt, or - to read it from standard input");
  add_model_flags(command, options.model);
  add_edit_flags(command, options.edits);
  command.add_flag("--raw", options.raw, "Skip the chat template");
  command.add_option("--system", options.system, "A system prompt");
  command.add_option("--answer", options.answer, about_answer);
  if (run != diff)
    command.add_option("--rather-than", options.rival, "A rival, to measure the answer's lead over");
  command.add_option("--cases", options.cases_file,
                     "In place of TEXT, a CSV or JSON Lines file with prompt, answer and system");
  command.add_flag("--csv", options.csv, "Print the table as CSV")->excludes("--json");
  return options;
}

}  // namespace

void add_measures(CLI::App& app) {
  constexpr const char* kAboutAnswer = "The default is what the model writes at temperature 0";
  add_measure_flags(*app.add_subcommand("score", "Give the odds of each token of an answer, or of a text"),
                    score, "Without one, the text itself is scored");

  CLI::App& blame = *app.add_subcommand("why", "Find which words of a prompt made an answer likely");
  MeasureOptions& asked = add_measure_flags(blame, why, kAboutAnswer);
  blame.add_option("--by", asked.by, "What is left out at a time")
      ->check(CLI::IsMember({"sentence", "word"}))
      ->capture_default_str();

  CLI::App& compare = *app.add_subcommand("diff", "Score one answer under two prompts, models or precisions");
  MeasureOptions& options = add_measure_flags(compare, diff, kAboutAnswer);
  compare.add_option("--other-model", options.other_model);
  add_precision_flag(compare, "--other-precision", options.other_precision, "");
  compare.add_option("--other-system", options.other_system);
  compare.add_option("--other-text", options.other_text);

  add_edit_flags(compare, options.other_edits, "--other-");

  CLI::App& find = *app.add_subcommand("where", "Find which heads and MLPs made an answer likely");
  MeasureOptions& sought = add_measure_flags(find, where, kAboutAnswer);

  CLI::App& copy = *app.add_subcommand("patch", "Find where another prompt's state turns the answer");
  MeasureOptions& patched = add_measure_flags(copy, patch, kAboutAnswer);
  copy.add_option("--from", patched.other_text, "The other prompt");
  copy.add_option("--heads-at", patched.heads_at,
                  "Patch each head at this position, from 0, in place of the residual");

  for (const auto& [command, tokens] : {std::pair(&blame, &asked.max_tokens),
                                        {&compare, &options.max_tokens},
                                        {&find, &sought.max_tokens},
                                        {&copy, &patched.max_tokens}})
    command->add_option("--max-tokens", *tokens, "For an answer that the model writes")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
}

void add_cases(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("cases", "Check a file of cases under several prompts or models");
  CasesOptions& options = on_run(command, cases);
  command.add_option("FILE", options.file, "CSV or JSON Lines, with prompt and answer")->required();
  command.add_option("--system", options.systems, "A system prompt. Each makes a version")
      ->allow_extra_args(false);
  command.add_option("-m,--model", options.models, "The same for a model")->allow_extra_args(false);
  const auto set_precisions = [&options](const std::vector<std::string>& names) {
    for (const std::string& name : names)
      options.precisions.push_back(
          named_field<Precision>({{"precision", name}}, "precision", kPrecisionNames));
  };
  command
      .add_option_function<std::vector<std::string>>("--precision", set_precisions,
                                                     "The same for a precision")
      ->check(CLI::IsMember({"int8", "int4", "full"}))
      ->allow_extra_args(false);
  add_running_flags(command, options.model);
  add_engine_flags(command, options.model);
  add_edit_flags(command, options.edits);
  const auto set_match = [&options](const std::string& name) {
    options.match = named_field<CaseMatch>({{"match", name}}, "match", kMatchNames);
  };
  command
      .add_option_function<std::string>("--match", set_match,
                                        "When an answer passes. The default is contains")
      ->check(CLI::IsMember({"equal", "contains", "regex"}));
  command.add_option("-n,--max-tokens", options.max_tokens, "For each answer")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  command.add_flag("--csv", options.csv, "Print the table as CSV")->excludes("--json");
}

}  // namespace seeit::cli
