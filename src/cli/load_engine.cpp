#include "cli/commands.h"
#include "support/environment.h"

namespace seeit::cli {

ModelRegistry registry_for(const ModelOptions& options) {
  return {options.engines_file.empty() ? std::nullopt : std::optional<fs::path>(options.engines_file),
          options.engine};
}

// The key is no flag, since any user of the machine can read a command line.
ModelSource source_for(const ModelOptions& options, const ModelRegistry& registry) {
  if (options.served.empty()) return {options.name, options.engine};
  if (options.served == "builtin" && !registry.has_engine_named(options.served))
    return {.model = options.name, .options = options.engine, .builtin = true};
  return registry.served(options.served, options.name, environment({"SEEIT_API_KEY"}).value_or(""));
}

std::unique_ptr<Engine> load_engine(const ModelOptions& options, const Progress& progress) {
  return seeit::load_engine(source_for(options, registry_for(options)), progress);
}

std::unique_ptr<Engine> load_builtin(const ModelOptions& options, const Progress& progress) {
  return seeit::load_engine({.model = options.name, .options = options.engine, .builtin = true}, progress);
}

}  // namespace seeit::cli
