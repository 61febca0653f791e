#pragma once

#include "api/json/fields.h"
#include "inspect/token_odds.h"

namespace seeit {

SEEIT_JSON_FIELDS(TokenText, id, text)
SEEIT_JSON_FIELDS(TokenOdds, id, text, p)

}  // namespace seeit
