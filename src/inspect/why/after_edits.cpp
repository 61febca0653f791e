#include "inspect/why/after_edits.h"

#include "engine/complete.h"

namespace seeit {

Task<std::string> way_on_from(Engine& engine, const TokenIds& tokens) {
  constexpr int kWrittenTokens = 24;
  const Completion written = co_await complete(
      engine, {.prompt = tokens, .dials = {.max_tokens = kWrittenTokens}, .background = true, .trial = true});
  co_return text_of(written.words(), engine.tokenizer());
}

Task<AfterEdits> after_edits(Engine& engine, const Why& why, const TextEdits& edits) {
  const TokenIds& selection = why.book().subject().selection;
  const TokenIds edited = why.tokens_with(edits);
  if (edited.empty()) throw Error("No text is left for the model to start from.");
  const std::vector<Token> scored = co_await score_after(engine, edited, selection);
  const std::vector<Token> unedited = co_await score_after(engine, why.tokens_with({}), {selection[0]});
  const std::string text = co_await way_on_from(engine, edited);
  co_return {logprob_of(scored), unedited.at(0), scored.at(0), text};
}

}  // namespace seeit
