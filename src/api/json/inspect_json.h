#pragma once

#include "inspect/choices.h"
#include "inspect/explorer.h"
#include "inspect/inside.h"
#include "inspect/inspector.h"
#include "inspect/tally.h"
#include "support/json.h"

namespace seeit {

Json to_json(const TokenText& token);
Json to_json(const Inspection& inspection);
Json to_json(const PartialInspection& inspection);
Json to_json(const AnyInspection& inspection);
Json to_json(const Exploration& exploration);
Json to_json(const Lens& lens);
Json to_json(const AttentionShares& attention);
Json to_json(const TallyState& state);
Json to_json(const ChoiceOdds& odds);

}  // namespace seeit
