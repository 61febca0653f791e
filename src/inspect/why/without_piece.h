#pragma once

#include "inspect/leave_out.h"
#include "inspect/why/why.h"

namespace seeit {

struct WithoutPiece {
  std::vector<OddsWithout> guesses;  // They are for the selection's first token, which comes first.
  std::string text;                  // The model writes this from there, at temperature 0.
};

WithoutPiece without_piece(Engine& engine, const Why& why, const TextPlace& place);

}  // namespace seeit
