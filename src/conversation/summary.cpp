#include "conversation/summary.h"

#include <algorithm>
#include <cmath>

namespace seeit {
namespace {

struct StageTotals {
  std::string_view name;
  int tokens = 0;
  int acted = 0;
  int changed_favourite = 0;
  std::string_view skipped;
};

}  // namespace

bool is_torn(const Token& token) {
  return token.top.size() > 1 && 3 * token.top[1].p >= 2 * token.top[0].p;
}

Json summarize(const Answer& answer) {
  // As logarithms, since the odds of a long answer are too small for a double.
  double log10_p = 0;
  double log10_p_after = 0;
  std::optional<std::size_t> first_cut;
  int not_favourite = 0;
  std::vector<StageTotals> totals;
  for (std::size_t position = 0; position < answer.tokens.size(); ++position) {
    const Token& token = *answer.tokens[position];
    log10_p -= token.surprise * std::log10(2.0);
    log10_p_after += std::log10(token.p_expected);
    if (token.p_expected == 0 && !first_cut) first_cut = position;
    if (token.rank > 1 || (token.rank == 0 && !token.top.empty())) ++not_favourite;
    for (const StageReport& report : token.stages) {
      auto stage = std::ranges::find(totals, report.name, &StageTotals::name);
      if (stage == totals.end())
        stage = totals.insert(stage, {.name = report.name, .skipped = report.skipped});
      ++stage->tokens;
      stage->acted += report.acted ? 1 : 0;
      stage->changed_favourite += report.changed_favourite ? 1 : 0;
      if (report.skipped.empty()) stage->skipped = {};
    }
  }

  Json stages = Json::array();
  for (const StageTotals& stage : totals) {
    stages.push_back({{"name", stage.name},
                      {"tokens", stage.tokens},
                      {"acted", stage.acted},
                      {"changed_favourite", stage.changed_favourite},
                      {"skipped", stage.skipped.empty() ? Json() : Json(stage.skipped)}});
  }
  return {{"log10_p", log10_p},
          {"log10_p_after", first_cut ? Json() : Json(log10_p_after)},
          {"first_cut", or_null(first_cut)},
          {"not_favourite", not_favourite},
          {"stages", std::move(stages)}};
}

}  // namespace seeit
