#include "cli/commands.h"

namespace seeit::cli {

std::unique_ptr<Engine> load_engine(const ModelOptions& options, const Progress& progress) {
  return load_builtin_engine(find_model(options.name, Needed::kEverything, progress), options.engine,
                             progress);
}

}  // namespace seeit::cli
