#pragma once

#include <string>

#include "format/tools.h"
#include "sampling/dials.h"

namespace seeit {

// Says which texts a whole answer may be, under the dials' format and any tools. `style` is that of their
// calls. Throws if a schema, a grammar or a pattern cannot be enforced.
std::string rules_for(const Dials& dials, const ToolOffer& offer, const CallStyle* style);

// For a server that takes only GBNF.
std::string choices_as_gbnf(const std::vector<std::string>& choices);

}  // namespace seeit
