#pragma once

#include "engine/engine.h"
#include "model/transformer.h"

namespace seeit {

// The built-in engine has every ability, since the forward pass is its own.
class BuiltinAbilities : public EveryScore, public LayerTrace, public TextScoring {
 public:
  BuiltinAbilities(Engine& engine, const Transformer& model) : engine_(engine), model_(model) {}

  std::vector<float> scores_at(std::span<const Position> positions) override;
  std::shared_ptr<const Trace> trace(const TokenIds& tokens) override;
  std::vector<float> scores_by_layer(const Trace& trace) override;
  const Weights& weights() const override { return model_.weights(); }
  std::vector<Token> score_text(const TokenIds& prompt, const TokenIds& text, Urgency urgency) override;

 private:
  std::vector<float> scores_from(std::span<const float> hidden_states) const;

  Engine& engine_;
  const Transformer& model_;
};

}  // namespace seeit
