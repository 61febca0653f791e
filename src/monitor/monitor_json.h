#pragma once

#include "monitor/readings.h"
#include "support/json.h"

namespace seeit {

Json to_json(const Readings& readings);

}  // namespace seeit
