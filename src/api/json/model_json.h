#pragma once

#include "engine/model_host.h"
#include "engine/model_status.h"
#include "support/json.h"

namespace seeit {

Json to_json(const ModelStatus& status);
Json to_json(const ModelList& list);
Json to_json(const ModelDescription& model);

}  // namespace seeit
