#include "inspect/why/after_edits.h"

#include "engine/complete.h"

namespace seeit {

Task<AfterEdits> after_edits(Engine& engine, const Why& why, const Edits& edits) {
  constexpr int kWrittenTokens = 24;
  const TokenIds& selection = why.book().subject().selection;
  const TokenIds edited = why.tokens_with(edits);
  if (edited.empty()) throw Error("No text is left for the model to start from.");
  const std::vector<Token> scored = co_await score_after(engine, edited, selection);
  const std::vector<Token> unedited = co_await score_after(engine, why.tokens_with({}), {selection[0]});
  const Completion written = co_await complete(
      engine, {.prompt = edited, .dials = {.max_tokens = kWrittenTokens}, .background = true, .trial = true});
  TokenIds ids;
  for (const Token& token : written.tokens) ids.push_back(token.id);
  if (written.ending.stop == Stop::kEnd && !ids.empty()) ids.pop_back();
  co_return {logprob_of(scored), unedited.at(0), scored.at(0), text_of(ids, engine.tokenizer())};
}

}  // namespace seeit
