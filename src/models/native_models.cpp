#include "models/native_models.h"

#include "model/packing.h"
#include "support/job.h"
#include "support/machine.h"

namespace seeit {

ModelDescription NativeModels::describe(const std::string& name) const {
  const ModelFacts facts = registry_.describe(name);
  return {
      .weights = facts.weights,
      .vocabulary = facts.vocabulary,
      .context = facts.context,
      .memory = facts.memory,
      .fits = facts.bytes_per_token > 0 ? std::optional(facts.memory <= available_memory()) : std::nullopt,
      .tokens_per_second = registry_.tokens_per_second(facts),
      .problem = facts.refusal,
      .active_weights = facts.active_weights,
      .packed_bytes = facts.packed_bytes >= kLargePacking ? facts.packed_bytes : 0,
      .text_only = facts.text_only};
}

void NativeModels::switch_to(const ModelChoice& choice) {
  ModelSource source = choice.url       ? registry_.served(*choice.url, choice.name, choice.api_key)
                       : choice.builtin ? registry_.find(choice.name, *choice.builtin)
                                        : registry_.find(choice.name);
  if (choice.precision) source.set_precision(*choice.precision);
  loader_.switch_to(source);
}

Task<std::unique_ptr<Engine>> NativeModels::load_second(const std::string& name,
                                                        std::optional<Precision> precision) {
  ModelSource source = registry_.find(name);
  source.builtin = true;
  if (precision) source.set_precision(*precision);
  if (source.starts_a_server())
    throw Error("{} starts a server of its own, so it cannot run beside the model in use.", name);
  if (!source.address) {
    const ModelFacts facts = registry_.describe(name);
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
  co_return engine;
}

}  // namespace seeit
