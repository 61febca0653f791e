#pragma once

#include <vector>

#include "inspect/scoring.h"
#include "model/hooks.h"

namespace seeit {

// Runs a subject once, and keeps its residuals. Each later run then replaces one activation, and starts from
// there.
class Reruns {
 public:
  Reruns(Engine& engine, const Subject& subject) : engine_(engine), subject_(subject) {}

  // The runs share passes if their replacements are in one layer.
  Task<std::vector<Standing>> with(const std::vector<Replacement>& replacements);

 private:
  Task<> record();

  Engine& engine_;
  const Subject& subject_;
  std::vector<std::shared_ptr<Recording>> recordings_;  // One for each of the subject's readings.
};

// Runs the tokens, and keeps their activations from position `first` on.
Task<std::shared_ptr<const Recording>> record_from(Engine& engine, const TokenIds& tokens, int first,
                                                   Recording::Keeps keeps);

}  // namespace seeit
