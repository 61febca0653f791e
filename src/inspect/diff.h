#pragma once

#include "inspect/scoring.h"

namespace seeit {

// A row is one token. Between two vocabularies it is the shortest text that both spell with whole tokens.
struct DiffRow {
  std::string text;
  double logprob = 0;
  double logprob_other = 0;
  // How far the other's guesses are from ours, in nats. Unset between two vocabularies.
  std::optional<double> kl;
  std::vector<Guess> top;  // These two are the guesses for the row's first token.
  std::vector<Guess> top_other;
};

// Scores one answer twice: as `subject` has it, and on `other` after `other_prompt`. The engines may be the
// same. From a server, every score at a position costs a request, so only the row `opened` gets its KL.
Task<std::vector<DiffRow>> diff(Engine& engine, const Subject& subject, Engine& other,
                                const TokenIds& other_prompt, std::optional<int> opened = {});

}  // namespace seeit
