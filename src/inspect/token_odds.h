#pragma once

#include <string>

#include "support/token_id.h"

namespace seeit {

struct TokenText {
  TokenId id = 0;
  std::string text;
};

struct TokenOdds {
  TokenId id = 0;
  std::string text;
  double p = 0;
};

}  // namespace seeit
