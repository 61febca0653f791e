#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "inspect/replay.h"
#include "support/json.h"

namespace seeit {

// The words that count as a right answer, and those that are an answer but a wrong one. All else is junk.
struct AnswerKey {
  std::vector<std::string> right;
  std::vector<std::string> wrong;
};

// Labs 3 and 5: rolls the dice `samples` times for the next token. A token may be only the start of a name,
// so it is judged by the first word of the key that comes when the model goes on from it greedily.
Json draw_and_judge(Engine& engine, const Replay& replay, int samples, std::uint32_t seed,
                    const AnswerKey& key);

}  // namespace seeit
