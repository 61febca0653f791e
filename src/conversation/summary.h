#pragma once

#include "conversation/answer.h"

namespace seeit {

// Whether the runner-up had at least two thirds of the favourite's odds.
bool is_torn(const Token& token);

struct StageTotals {
  std::string_view name;
  int tokens = 0;
  int acted = 0;
  int changed_favourite = 0;
  std::string_view skipped;  // Why it did nothing at any token, if that is so.
};

// The odds of a whole answer, as logarithms, since those of a long one are too small for a double.
struct Summary {
  double log10_p = 0;
  double log10_p_after = 0;
  std::optional<int> first_cut;  // The first token that the dials could not have written.
  int not_favourite = 0;
  std::vector<StageTotals> stages;
};

Summary summarize(const Answer& answer);

}  // namespace seeit
