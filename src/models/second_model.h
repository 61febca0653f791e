#pragma once

#include "models/model_registry.h"

namespace seeit {

// Loads a model beside the one in use, for one comparison. It downloads nothing and starts no server, since
// nobody could watch or cancel that.
std::unique_ptr<Engine> load_second_model(const ModelRegistry& registry, const std::string& name,
                                          std::optional<Precision> precision);

}  // namespace seeit
