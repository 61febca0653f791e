#include "engine/engine.h"

#include "sampling/dial_table.h"

namespace seeit {

Dials usable_dials(Dials dials, const ModelInfo& info) {
  static const Dials off;
  for (const DialDefinition& dial : dial_table()) {
    if (info.abilities.missing_dials.contains(std::string(dial.name)))
      std::visit([&](auto member) { dials.*member = off.*member; }, dial.member);
  }
  if (info.abilities.missing_dials.contains("order")) dials.order = info.abilities.orders.front();
  return dials;
}

void Engine::remember(const Answer& answer) const {
  if (info().abilities.every_score) return;
  for (const auto& token : answer.tokens) {
    remember(*token);
    for (const auto* guesses : {&token->top, &token->more}) {
      for (const Guess& guess : *guesses) remember(guess);
    }
  }
}

}  // namespace seeit
