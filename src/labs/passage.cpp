#include "labs/passage.h"

#include "engine/complete.h"
#include "inspect/scoring.h"

namespace seeit {

TokenIds Passage::prompt(const Engine& engine) const {
  if (text.empty()) throw Error("Type some text for the model to go on from.");
  if (picked.size() > kMaxPicked)
    throw Error("A lab goes on for at most {} tokens. Start again.", kMaxPicked);
  return prompt_for({.question = {.text = text, .raw = true}}, {}, text_of(engine)).ids;
}

Task<ReadPassage> read_passage(Engine& engine, Replayer& replayer, const Passage& passage) {
  require_every_score(engine);
  const auto favourite = std::make_shared<Token>();
  ReadPassage read{.next = {.prompt = passage.prompt(engine), .written = passage.picked, .token = favourite}};
  const Replay replay = co_await replayer.replay(read.next, {});
  const Candidates odds(*replay.scores);
  const TokenId id = odds.id(odds.favourite());
  static_cast<Guess&>(*favourite) = {id, engine.tokenizer().label(id), odds.p(odds.favourite())};
  if (passage.picked.empty()) co_return read;
  // Where scores are slow, the picked tokens are not worth them. They get odds if they were among the
  // guesses.
  if (engine.reads().has_cheap_scores()) {
    read.picked = co_await score_after(engine, read.next.prompt, passage.picked, Reading::Urgency::kWatched);
  } else {
    const Request picks{.prompt = read.next.prompt, .forced = passage.picked, .ends_after_forced = true};
    read.picked = (co_await complete(engine, picks)).tokens;
  }
  co_return read;
}

Task<NextToken> compare_settings(Engine& engine, Replayer& replayer, const Passage& passage,
                                 std::span<const Dials> settings, std::uint32_t seed) {
  if (settings.size() > Passage::kMaxSettings)
    throw Error("Compare at most {} settings at once.", Passage::kMaxSettings);
  ReadPassage reading = co_await read_passage(engine, replayer, passage);
  reading.next.seed = seed;
  NextToken next{.picked = std::move(reading.picked)};
  for (const Dials& dials : settings)
    next.funnels.push_back(
        inspect(reading.next, co_await replayer.replay(reading.next, dials), "", engine.tokenizer()));
  co_return next;
}

}  // namespace seeit
