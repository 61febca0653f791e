#pragma once

#include "roleplay/diagnosis.h"
#include "support/json.h"

namespace seeit {

Json to_json(const Diagnosis& diagnosis);

}  // namespace seeit
