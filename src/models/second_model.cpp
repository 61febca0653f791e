#include "models/second_model.h"

#include "support/job.h"
#include "support/machine.h"

namespace seeit {

std::unique_ptr<Engine> load_second_model(const ModelRegistry& registry, const std::string& name,
                                          std::optional<Precision> precision) {
  ModelSource source = registry.find(name);
  source.builtin = true;
  if (precision) source.set_precision(*precision);
  if (source.starts_a_server())
    throw Error("{} starts a server of its own, so it cannot run beside the model in use.", name);
  if (!source.address) {
    const ModelFacts facts = registry.describe(name);
    const std::uint64_t as_floats = precision == Precision::kFull ? sizeof(float) * facts.weights : 0;
    if (const std::uint64_t needed = std::max(facts.memory, as_floats); needed > available_memory())
      throw Error("{} needs about {} beside the model in use, and {} is free.", name, format_bytes(needed),
                  format_bytes(available_memory()));
  }
  const auto refuse_to_download = [&](Progress::Step step, const std::string&, std::uint64_t, std::uint64_t) {
    Job::throw_if_stopping();
    if (step == Progress::Step::kDownloading)
      throw Error("{} is not on this machine yet. Switch to it once, under Models.", name);
  };
  std::unique_ptr<Engine> engine = load_engine(source, {.report = refuse_to_download});
  require_precision(*engine, precision);
  return engine;
}

}  // namespace seeit
