#include "inspect/why/without_piece.h"

#include "engine/complete.h"

namespace seeit {

WithoutPiece without_piece(Engine& engine, const Why& why, const TextPlace& place) {
  constexpr int kWrittenTokens = 24;
  if (!why.pieces().contains(place)) throw Error("This book has no such piece.");
  const Subject& subject = why.book().subject();
  TokenIds whole = subject.prompt;
  whole.insert(whole.end(), subject.before.begin(), subject.before.end());
  const TokenIds shortened = why.tokens_without(place);
  const Completion written =
      complete(
          engine,
          {.prompt = shortened, .dials = {.max_tokens = kWrittenTokens}, .background = true, .trial = true})
          .get();

  const std::array<Position, 2> positions = {{{whole}, {shortened, written.tokens.at(0).kept}}};
  const std::vector<float> scores = require_every_score(engine).scores_at(positions);
  const std::span<const float> both = scores;
  TokenIds ids;
  for (const Token& token : written.tokens) ids.push_back(token.id);
  if (written.ending.stop == Stop::kEnd) ids.pop_back();
  return {guesses_beside(subject.selection[0], both.first(both.size() / 2), both.last(both.size() / 2),
                         engine.tokenizer()),
          text_of(ids, engine.tokenizer())};
}

}  // namespace seeit
