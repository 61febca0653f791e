#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inspect/replay.h"

namespace seeit {

struct RemovablePart {
  std::string_view kind;
  std::string label;
  std::string text;  // A long text is cut short.
};

struct OddsWithout {
  TokenId id = 0;
  std::string text;
  double p = 0;
  double p_without = 0;
};

struct LeftOut {
  std::vector<RemovablePart> parts;  // Each exchange of the history counts as one part.
  std::optional<std::vector<OddsWithout>> guesses;
};

// Lists the parts of an answer's book. If `part` names a place in that list, it also shows how the odds at
// one position move without that part. The answer's earlier tokens stay as they were written.
LeftOut leave_out(const Engine& engine, Replayer& replayer, const Moment& moment, std::optional<int> part);

}  // namespace seeit
