#pragma once

#include <string>
#include <vector>

#include "sampling/dials.h"
#include "support/json.h"

namespace seeit {

struct ExportedPreset {
  Json file;
  std::vector<std::string> notes;  // What the file could not hold exactly.
};

// Writes dials as a preset for SillyTavern. Given an imported preset as `base`, it changes only the fields of
// those dials that differ. With a null, it writes every sampler for text completion.
ExportedPreset export_preset(const Dials& dials, Json base);

}  // namespace seeit
