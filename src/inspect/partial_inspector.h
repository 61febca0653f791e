#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/moment.h"
#include "engine/engine.h"
#include "sampling/top_guesses.h"

namespace seeit {

struct PartialStage {
  std::string_view name;
  std::optional<Range> kept;
  std::string_view skipped;
};

struct PartialGuess {
  TokenId id = 0;
  std::string text;
  double p = 0;
  std::optional<Range> p_after;
  std::optional<std::string_view> cut_by;
};

// Each range has equal ends where the figure is exact, and is unset where nothing is known.
struct PartialInspection {
  std::size_t position = 0;
  int vocabulary = 0;
  bool as_written = false;
  TokenId written = 0;
  double rest_p = 0;
  std::optional<std::string_view> blind_from;  // The first stage that needs more than the known odds.
  std::vector<PartialStage> stages;
  std::vector<PartialGuess> guesses;
};

// Works out a position's funnel where the engine reported only its best guesses.
PartialInspection inspect_partly(const Moment& moment, const Dials& dials, const ModelInfo& info);

}  // namespace seeit
