#pragma once

#include <deque>

#include "engine/engine.h"

namespace seeit {

// The model's scores along the answers of a chat, as exactly as its engine can give them at a fair cost.
class ScoresAlong {
 public:
  // One list of scores where they are exact, two where they lie between bounds, and none if there are none.
  using Bounds = std::vector<std::vector<float>>;

  explicit ScoresAlong(Engine& engine) : engine_(engine) {}

  std::size_t bounds() const { return engine_.reads().has_slow_scores() ? 2 : 1; }

  // Turns to an answer. If it has no tokens, the model reads `text` in its own.
  Task<> open(const Answer& answer, const std::string& text);
  const std::vector<Token>& tokens() const { return tokens_; }
  // `history` ends before token `at`. Gives that token its odds too, if it had none.
  Task<Bounds> at(std::size_t at, const TokenIds& history, std::span<const Dials> settings);
  // Reading earlier answers has rewound a server's cache, and the next message should not pay for that.
  Task<> restore_cache();

 private:
  bool can_ask_about(const TokenIds& ids) const;
  Task<Bounds> fetch(Token& token, const TokenIds& history, std::span<const Dials> settings);

  Engine& engine_;
  std::vector<Token> tokens_;
  std::vector<Scores> batch_;
  std::size_t batch_begin_ = 0;
  TokenIds latest_;  // The first answer that was opened, with its prompt.
  bool has_fetched_ = false;
};

}  // namespace seeit
