#pragma once

#include "sampling/dials.h"
#include "support/json.h"

namespace seeit {

// Dials that are left out stay as they start. An unknown name or a value out of range is an Error.
Dials read_dials(const Json& json);
Json to_json(const Dials& dials);
// Only the dials that differ from their defaults.
Json changed_dials(const Dials& dials);

// Throws if the dials name a token that is not among the first `vocabulary` ids, or ban them all.
void require_known_tokens(const Dials& dials, int vocabulary);

// The dials, stages and orders, for the page to build its controls from.
Json describe_dials();

}  // namespace seeit
