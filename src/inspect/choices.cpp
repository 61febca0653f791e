#include "inspect/choices.h"

#include <cmath>

#include "inspect/scoring.h"

namespace seeit {
namespace {

// The prompt, and any reasoning with its marks.
TokenIds lead_up_to_choice(const Answer& answer) {
  TokenIds tokens = answer.prompt_ids;
  const auto first = std::ranges::find_if(
      answer.tokens, [](const auto& token) { return token->part == Token::Part::kAnswer; });
  if (first == answer.tokens.end())
    throw Error(Error::Kind::kConflict, "This answer has not come to its choice.");
  std::ranges::copy(answer.written_ids(first - answer.tokens.begin()), std::back_inserter(tokens));
  return tokens;
}

}  // namespace

Task<ChoiceOdds> weigh_choices(Engine& engine, const Answer& answer) {
  constexpr std::size_t kTextsAtOnce = 16;
  if (answer.dials.choices.empty())
    throw Error(Error::Kind::kConflict, "This answer had no list of choices.");
  require_text_odds(engine);
  const TokenIds lead_up = lead_up_to_choice(answer);
  const TokenIds& ends = engine.info().end_tokens;
  ChoiceOdds odds;
  for (const std::string& text : answer.dials.choices) {
    if (text.starts_with(answer.prefill) &&
        std::ranges::count(odds.choices, text, &ChoiceOdds::Choice::text) == 0)
      odds.choices.push_back({.text = text, .picked = text == answer.said()});
  }
  for (std::size_t first = 0; first < odds.choices.size(); first += kTextsAtOnce) {
    const auto some =
        std::span(odds.choices).subspan(first, std::min(kTextsAtOnce, odds.choices.size() - first));
    std::vector<Reading> batch;
    for (const ChoiceOdds::Choice& choice : some) {
      TokenIds given = engine.tokenizer().encode_plain(choice.text.substr(answer.prefill.size()));
      if (!ends.empty()) given.push_back(ends.front());
      batch.push_back(
          {.prompt = lead_up, .given = std::move(given), .odds = true, .urgency = Reading::Urgency::kTrial});
    }
    const std::vector<Readout> readouts = co_await engine.read(std::move(batch));
    for (std::size_t index = 0; index < some.size(); ++index)
      some[index].logprob = logprob_of(readouts[index].tokens);
  }
  std::ranges::stable_sort(odds.choices, std::greater{}, &ChoiceOdds::Choice::logprob);
  double total = 0;
  for (auto& choice : odds.choices)
    total += choice.share = std::exp(choice.logprob - odds.choices[0].logprob);
  for (auto& choice : odds.choices) choice.share /= total;
  co_return odds;
}

}  // namespace seeit
