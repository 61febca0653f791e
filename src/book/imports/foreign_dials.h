#pragma once

#include "book/imports/loose.h"
#include "sampling/dials.h"

namespace seeit {

// Reads dials by the names that SillyTavern's presets, its requests and OpenAI's API give them. A value that
// no dial can take is listed in `report` as unused.
Dials read_foreign_dials(Loose& fields, const Dials& dials, Report& report);

}  // namespace seeit
