#include "labs/passage.h"

#include "engine/complete.h"

namespace seeit {
namespace {

// Only the next position is worth every score. A picked token has its odds if it was among the guesses.
Reading read_on_a_server(Engine& engine, Replayer& replayer, const TokenIds& prompt, const TokenIds& picked) {
  const auto favourite = std::make_shared<Token>();
  Reading reading{.next = {.prompt = prompt, .written = picked, .token = favourite}};
  const Candidates odds(*replayer.replay(reading.next, {}).scores);
  favourite->id = odds.id(odds.favourite());
  favourite->p = odds.p(odds.favourite());
  if (!picked.empty())
    reading.picked =
        complete(engine, {.prompt = prompt, .forced = picked, .ends_after_forced = true}).get().tokens;
  return reading;
}

}  // namespace

TokenIds Passage::prompt(const Engine& engine) const {
  if (text.empty()) throw Error("Type some text for the model to go on from.");
  if (picked.size() > kMaxPicked)
    throw Error("A lab goes on for at most {} tokens. Start again.", kMaxPicked);
  return prompt_for({.question = {.text = text, .raw = true}}, {}, text_of(engine)).ids;
}

Reading read_passage(Engine& engine, Replayer& replayer, const Passage& passage) {
  require_every_score(engine);
  const TokenIds prompt = passage.prompt(engine);
  if (engine.info().abilities.scores_on_request)
    return read_on_a_server(engine, replayer, prompt, passage.picked);
  TextScoring& scoring = require_text_scoring(engine);
  Reading reading{.picked = scoring.score_text(prompt, passage.picked, TextScoring::Urgency::kWatched),
                  .next = {.prompt = prompt, .written = passage.picked}};
  Completion next =
      complete(engine, {.prompt = prompt, .dials = {.max_tokens = 1}, .written = passage.picked}).get();
  reading.next.token = std::make_shared<Token>(std::move(next.tokens.at(0)));
  return reading;
}

NextToken compare_settings(Engine& engine, Replayer& replayer, const Passage& passage,
                           std::span<const Dials> settings, std::uint32_t seed) {
  if (settings.size() > Passage::kMaxSettings)
    throw Error("Compare at most {} settings at once.", Passage::kMaxSettings);
  Reading reading = read_passage(engine, replayer, passage);
  reading.next.seed = seed;
  NextToken next{.picked = std::move(reading.picked)};
  for (const Dials& dials : settings)
    next.funnels.push_back(
        inspect(reading.next, replayer.replay(reading.next, dials), "", engine.tokenizer()));
  return next;
}

}  // namespace seeit
