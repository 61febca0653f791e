#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspect/replay.h"
#include "labs/answer_key.h"

namespace seeit {

struct Judgement {
  std::string goes_on;
  Verdict verdict = Verdict::kJunk;
};

struct DrawnToken {
  TokenId id = 0;
  std::string text;
  int count = 0;
  double p = 0;
  std::optional<Judgement> judgement;
};

struct VerdictTotals {
  int right = 0;
  int wrong = 0;
  int junk = 0;
  int unjudged = 0;  // Pieces of characters that a server could not go on from.
};

// Nothing is judged if the key has no right answer.
struct Draws {
  int samples = 0;
  std::uint32_t seed = 0;
  std::vector<DrawnToken> groups;
  std::optional<VerdictTotals> totals;
};

// Labs 3 and 5: rolls the dice `samples` times for the next token. A token may be only the start of a name,
// so it is judged by the text that the model writes when it goes on from that token greedily.
Task<Draws> draw_and_judge(Engine& engine, const Replay& replay, int samples, std::uint32_t seed,
                           const AnswerKey& key);

}  // namespace seeit
