#include "conversation/answer.h"

namespace seeit {

Ending Answer::ending_so_far(Stop stop) const {
  if (ending) return *ending;
  Ending so_far{.stop = stop, .timing = timing};
  for (const auto& token : tokens)
    (token->part == Token::Part::kReasoning ? so_far.reasoning : so_far.text) += token->text;
  return so_far;
}

}  // namespace seeit
