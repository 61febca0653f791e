#pragma once

#include "inspect/probe.h"
#include "support/json.h"

namespace seeit {

Json to_json(const ProbeState& state);

}  // namespace seeit
