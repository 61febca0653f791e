#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sampling/dials.h"
#include "support/json.h"

namespace seeit {

struct Preset {
  std::string name;
  Dials dials;
};

// Greedy, factual and creative.
std::vector<Preset> usual_presets();

// The dials in a model's generation_config.json, or nothing if it sets none.
std::optional<Dials> makers_dials(const Json& generation_config);

}  // namespace seeit
