#include "conversation/answer.h"

namespace seeit {

Ending Answer::ending_so_far(Stop stop) const {
  if (ending) return *ending;
  Ending so_far{.stop = stop, .timing = timing, .incomplete = dials.has_format()};
  for (const auto& token : tokens)
    (token->part == Token::Part::kReasoning ? so_far.reasoning : so_far.text) += token->text;
  return so_far;
}

void Answer::note_who_ended_it() {
  if (!ending || tokens.empty()) return;
  const bool at_a_token = ending->stop == Stop::kEnd || ending->stop == Stop::kTyped;
  ending->by_hand = at_a_token && tokens.back()->picked_by == Token::PickedBy::kHand;
}

}  // namespace seeit
