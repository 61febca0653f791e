#include "labs/passage.h"

#include "engine/complete.h"
#include "wall/replay.h"

namespace seeit {

TokenIds Passage::prompt(const Engine& engine) const {
  require_every_score(engine);
  if (text.empty()) throw Error("Type some text for the model to go on from.");
  if (picked.size() > kMaxPicked)
    throw Error("A lab goes on for at most {} tokens. Start again.", kMaxPicked);
  return prompt_for({.question = {.text = text, .raw = true}}, {}, text_of(engine)).ids;
}

Reading read_passage(Engine& engine, const Passage& passage) {
  Reading reading{.next = {.prompt = passage.prompt(engine), .written = passage.picked}};
  Moment& next = reading.next;
  // The engine ends an answer at an end token, but a lab's path goes on.
  const auto resume = [&](const TokenIds& done, TokenIds rest) {
    return complete(engine, {.prompt = next.prompt,
                             .dials = {.max_tokens = 1},
                             .written = done,
                             .forced = std::move(rest)})
        .get()
        .tokens;
  };
  while (reading.picked.size() <= passage.picked.size()) {
    const auto parting = passage.picked.begin() + std::ssize(reading.picked);
    for (Token& token : resume({passage.picked.begin(), parting}, {parting, passage.picked.end()}))
      reading.picked.push_back(std::move(token));
  }
  next.token = std::make_shared<Token>(std::move(reading.picked.back()));
  reading.picked.pop_back();
  return reading;
}

}  // namespace seeit
