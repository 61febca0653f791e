#pragma once

#include "conversation/answer.h"
#include "support/json.h"

// The JSON that the command line prints and the server sends. docs/api.md describes it.
namespace seeit {

Json to_json(const StageReport& report);
Json to_json(const Token& token);
Json to_json(const Timing& timing);
Json to_json(const Ending& ending);

// All that is known before the first token.
Json answer_head(const Answer& answer);
Json to_json(const Answer& answer);

// One sentence on why an answer ended.
std::string explain(const Ending& ending);

}  // namespace seeit
