#include "engine/engine.h"

#include "sampling/dial_table.h"
#include "sampling/order.h"

namespace seeit {

Dials usable_dials(Dials dials, const ModelInfo& info) {
  static const Dials off;
  for (const DialDefinition& dial : dial_table()) {
    if (info.abilities.missing_dials.contains(std::string(dial.name)))
      std::visit([&](auto member) { dials.*member = off.*member; }, dial.member);
  }
  // A model that takes no temperature still samples, from its odds as they are.
  if (info.abilities.missing_dials.contains("temperature")) dials.temperature = 1;
  if (info.abilities.missing_dials.contains("order")) dials.order = info.abilities.orders.front();
  return dials;
}

// A server that takes an order follows its stages, but not its rules on ties and on what is counted.
Dials dials_as_run(const Dials& wanted, const ModelInfo& info) {
  Dials dials = usable_dials(wanted, info);
  if (!info.abilities.scores_on_request || info.abilities.missing_dials.contains("order")) return dials;
  const Order& order = order_of(dials);
  if (dials.samplers.empty()) dials.samplers.assign(order.stages.begin(), order.stages.end());
  dials.repeat_last_n = dials.repeat_last_n.value_or(order.penalty_range);
  dials.order = Dials().order;
  return dials;
}

std::vector<std::string> ability_names(const Engine& engine) {
  std::vector<std::string> names;
  if (engine.every_score() != nullptr) names.emplace_back("every_score");
  if (engine.layer_trace() != nullptr) names.emplace_back("layer_trace");
  if (engine.text_scoring() != nullptr) names.emplace_back("text_scoring");
  return names;
}

Error shows_too_little(const Engine& engine) {
  const std::string& label = engine.info().abilities.label;
  if (engine.every_score() != nullptr)
    return Error("This needs to see inside the model, and {} reports only its scores.", label);
  const std::optional<std::string>& remedy = engine.info().abilities.why_partial;
  return Error("This needs every token's score, and {} reports only its best guesses.{}", label,
               remedy ? " " + *remedy : "");
}

EveryScore& require_every_score(const Engine& engine) {
  if (engine.every_score() == nullptr) throw shows_too_little(engine);
  return *engine.every_score();
}

LayerTrace& require_layer_trace(const Engine& engine) {
  if (engine.layer_trace() == nullptr) throw shows_too_little(engine);
  return *engine.layer_trace();
}

TextScoring& require_text_scoring(const Engine& engine) {
  if (engine.text_scoring() == nullptr && engine.every_score() != nullptr)
    throw Error("This needs the odds of a whole text, and {} gives one position at a time.",
                engine.info().abilities.label);
  if (engine.text_scoring() == nullptr) throw shows_too_little(engine);
  return *engine.text_scoring();
}

}  // namespace seeit
