#pragma once

#include "labs/bpe_trainer.h"
#include "labs/cost.h"
#include "labs/draws.h"
#include "labs/loop_step.h"
#include "labs/passage.h"
#include "labs/tokens.h"
#include "support/json.h"

namespace seeit {

Json to_json(const VocabularyComparison& comparison);
Json to_json(const TextCounts& counts);
Json to_json(const MergeReplay& replay);
Json to_json(const CountedPair& pair);
Json to_json(const BpeProgress& progress);
Json to_json(const NextToken& next);
Json to_json(const Draws& draws);
Json to_json(const LoopStep& step);
Json to_json(const IdealCost& cost);

}  // namespace seeit
