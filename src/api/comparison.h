#pragma once

#include "api/app.h"

namespace seeit {

// One question to several models. They take turns, so that each has the whole machine. The model in use goes
// first, and is in use again at the end, however the comparison ends.
struct ComparisonPlan {
  struct Column {
    std::string model;
    Json request;  // An AskRequest of docs/openapi.yaml, with an "aside".
  };

  std::optional<AnswerId> beside;  // Models that can chat get this answer's history.
  std::vector<Column> columns;
};

// Starts the job, and gives the number that its "compare" events carry. Throws if another is under way.
int start_comparison(App& app, ComparisonPlan plan);

}  // namespace seeit
