#pragma once

#include <memory>

#include "engine/engine.h"

namespace seeit {

// Gives an engine that writes and reads as `engine` does with these edits, in place of any that it has. The
// two share their weights and their worker, so this is cheap. Throws if the edits do not fit the model.
std::shared_ptr<Engine> with_edits(const std::shared_ptr<Engine>& engine, const Edits& edits);

}  // namespace seeit
