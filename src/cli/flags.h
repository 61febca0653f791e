#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.h"

// The flags that several commands share.
namespace seeit::cli {

constexpr const char* kModelHelp =
    "A Hugging Face id, a folder, a GGUF file or owner/repo:Q4_K_M. The default is Qwen/Qwen3-0.6B";
constexpr const char* kJsonHelp = "Print one JSON object";
constexpr const char* kSeedHelp = "The same seed and dials give the same picks. Random unless set";

// Each command's options live as long as its callback.
template <class Options>
Options& on_run(CLI::App& command, void (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  command.final_callback([options, run] { run(*options); });
  command.add_flag("--json", options->json, kJsonHelp);
  return *options;
}

void add_precision_flag(CLI::App& command, const char* flag, std::optional<Precision>& precision,
                        const char* help);
// The context and the threads.
void add_running_flags(CLI::App& command, ModelOptions& model);
// Those two, the model and its precision.
void add_model_flags(CLI::App& command, ModelOptions& model);
void add_engine_flags(CLI::App& command, ModelOptions& model);
// `given` holds the dials that differ from the table's own for this command.
void add_dial_flags(CLI::App& command, Dials& dials, const Json& given);
void add_ids_flag(CLI::App& command, const char* flag, TokenIds& ids, const char* help);
// `prefix` is "--", or "--other-" for the other side of a diff.
void add_edit_flags(CLI::App& command, EditOptions& edits, const std::string& prefix = "--");

// measure_commands.cpp
void add_measures(CLI::App& app);
void add_cases(CLI::App& app);

}  // namespace seeit::cli
