#pragma once

#include "engine/served/adapter.h"

namespace seeit {

// vLLM names a token as "token_id:42".
TokenId vllm_token_id(std::string_view name);

// Asks a vLLM for the scores at one position, or the odds along a text.
class VllmScores {
 public:
  static constexpr int kAll = -1;

  VllmScores(const Connection& connection, std::string model)
      : connection_(connection), model_(std::move(model)) {}

  // Gives what vLLM reports: log-odds, or scores if it was started with --logprobs-mode raw_logits. `total`
  // is that of the listed tokens alone.
  BestScores reported(const TokenIds& tokens, int count) const;
  // Measures what must be added to these log-odds to make them scores.
  double level(const TokenIds& tokens, const BestScores& log_odds, int halvings) const;
  // Gives the last `count` of these tokens with their odds and best guesses, but no labels.
  std::vector<Token> of_text(const TokenIds& tokens, std::size_t count) const;

 private:
  std::string ask(const TokenIds& tokens, const Json& fields) const;

  const Connection& connection_;
  std::string model_;
};

}  // namespace seeit
