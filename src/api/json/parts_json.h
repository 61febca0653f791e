#pragma once

#include "inspect/patch.h"
#include "inspect/routing.h"
#include "inspect/where.h"
#include "support/json.h"

namespace seeit {

Json to_json(const Where& where, const Vocabulary& tokenizer);
Json to_json(const TokenRouting& routing);
Json to_json(const Patch& patch, const Vocabulary& tokenizer);

}  // namespace seeit
