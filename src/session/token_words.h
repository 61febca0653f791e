#pragma once

#include "conversation/chat_setup.h"
#include "text/vocabulary.h"

// Banned and biased tokens travel between models as words, since each model numbers its tokens differently.
namespace seeit {

TokenWords words_in(const Dials& dials, const Vocabulary& vocabulary);

struct CarriedDials {
  Dials dials;
  std::optional<std::string> notice;  // Names the words that are no single token here, and were dropped.
};

CarriedDials carry_tokens_over(Dials dials, const TokenWords& words, const Vocabulary& vocabulary);

}  // namespace seeit
