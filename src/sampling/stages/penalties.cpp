#include <map>

#include "sampling/order.h"
#include "sampling/stages/stages.h"

namespace seeit::stages {

// The repeat, frequency and presence penalties, on each token that is in the recent history.
void penalties(Candidates& candidates, const FunnelInput& input, StageReport& report) {
  const Dials& dials = input.dials;
  const Order& order = order_of(dials);

  struct Uses {
    int all = 0;
    int counted = 0;
    std::size_t latest = 0;
  };
  std::map<TokenId, Uses> used;
  const std::size_t start = range_start(input, dials.repeat_last_n.value_or(order.penalty_range));
  for (std::size_t at = start; at < input.history.size(); ++at) {
    Uses& uses = used[input.history[at]];
    ++uses.all;
    if (!order.counts_answer_only || at >= input.prompt_length) ++uses.counted;
    uses.latest = at;
  }

  for (const auto& [id, uses] : used) {
    const auto index = candidates.find(id);
    if (!index) continue;
    const double before = candidates.score(*index);
    // Dividing a negative score would raise it, so that is multiplied instead.
    double after = before > 0 ? before / dials.repeat_penalty : before * dials.repeat_penalty;
    if (uses.counted > 0) after -= dials.frequency_penalty * uses.counted + dials.presence_penalty;
    if (after == before) continue;
    candidates.set_score(*index, after);
    report.charges.push_back({.id = id,
                              .amount = before - candidates.score(*index),
                              .count = uses.all,
                              .begin = uses.latest,
                              .end = uses.latest + 1});
  }
  report.acted = !report.charges.empty();
}

}  // namespace seeit::stages
