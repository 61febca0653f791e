#include "engine/engine.h"

#include <fmt/ranges.h>

#include "model/transformer.h"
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

void require_format(const Dials& dials, const ModelInfo& info) {
  if (!dials.has_format() || usable_dials(dials, info).has_format()) return;
  std::vector<std::string_view> kinds;
  for (const DialDefinition& dial : dial_table()) {
    if (dial.group == "Format" && !info.abilities.missing_dials.contains(std::string(dial.name)))
      kinds.push_back(dial.name);
  }
  throw Error("{} cannot hold an answer to this kind of format. It takes: {}.", info.abilities.label,
              fmt::join(kinds, ", "));
}

// A server that takes an order follows its stages, but not its rules on ties and on what is counted.
Dials dials_as_run(const Dials& wanted, const ModelInfo& info) {
  Dials dials = usable_dials(wanted, info);
  if (!info.abilities.own_sampler || info.abilities.missing_dials.contains("order")) return dials;
  const Order& order = order_of(dials);
  if (dials.samplers.empty()) dials.samplers.assign(order.stages.begin(), order.stages.end());
  dials.repeat_last_n = dials.repeat_last_n.value_or(order.penalty_range);
  dials.order = Dials().order;
  return dials;
}

Task<Readout> read(Engine& engine, Reading reading) {
  std::vector<Reading> batch;
  batch.push_back(std::move(reading));
  co_return std::move((co_await engine.read(std::move(batch))).front());
}

Error shows_too_little(const Engine& engine) {
  const std::string& label = engine.info().abilities.label;
  if (engine.reads().has_scores())
    return Error("This needs to see inside the model, and {} reports only its scores.", label);
  const std::optional<std::string>& remedy = engine.info().abilities.how_to_read_more;
  return Error("This needs every token's score, and {} reports only its best guesses.{}", label,
               remedy ? " " + *remedy : "");
}

void require_every_score(const Engine& engine) {
  if (!engine.reads().has_scores()) throw shows_too_little(engine);
}

void require_layers(const Engine& engine) {
  if (!engine.reads().layers) throw shows_too_little(engine);
}

void require_text_odds(const Engine& engine) {
  if (engine.reads().text_odds) return;
  if (!engine.reads().has_scores()) throw shows_too_little(engine);
  throw Error("This needs the odds of a whole text, and {} gives one position at a time.",
              engine.info().abilities.label);
}

const Transformer& require_model(const Engine& engine) {
  if (engine.model() == nullptr) {
    throw Error("This works inside the model, so it needs the built-in engine, and not {}.",
                engine.info().abilities.label);
  }
  return *engine.model();
}

const Weights& require_weights(const Engine& engine) {
  if (engine.model() == nullptr) throw shows_too_little(engine);
  return engine.model()->weights();
}

void require_editable(const Engine& engine, const Edits& edits) {
  if (!edits.off.empty() || !edits.steers.empty()) require_edits_fit(edits, require_model(engine).config());
}

}  // namespace seeit
