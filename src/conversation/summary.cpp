#include "conversation/summary.h"

#include <algorithm>
#include <cmath>

namespace seeit {

bool is_torn(const Token& token) {
  return token.top.size() > 1 && 3 * token.top[1].p >= 2 * token.top[0].p;
}

Summary summarize(const Answer& answer) {
  Summary summary;
  for (int position = 0; position < std::ssize(answer.tokens); ++position) {
    const Token& token = *answer.tokens[position];
    summary.log10_p -= token.surprise * std::log10(2.0);
    summary.log10_p_after += std::log10(token.p_expected);
    if (token.p_expected == 0 && !summary.first_cut) summary.first_cut = position;
    if (token.rank > 1 || (token.rank == 0 && !token.top.empty())) ++summary.not_favourite;
    for (const StageReport& report : token.stages) {
      auto stage = std::ranges::find(summary.stages, report.name, &StageTotals::name);
      if (stage == summary.stages.end())
        stage = summary.stages.insert(stage, {.name = report.name, .skipped = report.skipped});
      ++stage->tokens;
      stage->acted += report.acted ? 1 : 0;
      stage->changed_favourite += report.changed_favourite ? 1 : 0;
      if (report.skipped.empty()) stage->skipped = {};
    }
  }
  return summary;
}

}  // namespace seeit
