#pragma once

#include "engine/model_status.h"
#include "support/json.h"

namespace seeit {

Json to_json(const ModelStatus& status);

}  // namespace seeit
