#include "engine/builtin/builtin_abilities.h"

#include "engine/builtin/job.h"
#include "engine/complete.h"

namespace seeit {

std::vector<float> BuiltinAbilities::scores_at(std::span<const Position> positions) {
  std::vector<float> hidden_states;
  for (const Position& position : positions) {
    // Where nothing was kept, as for a stored token, the model has to run.
    const auto kept =
        position.kept
            ? position.kept
            : guess_after(engine_, {position.tokens.begin(), position.tokens.end()}).get().tokens.at(0).kept;
    const std::vector<float>& numbers = dynamic_cast<const HiddenState&>(*kept).numbers;
    hidden_states.insert(hidden_states.end(), numbers.begin(), numbers.end());
  }
  return scores_from(hidden_states);
}

std::shared_ptr<const Trace> BuiltinAbilities::trace(const TokenIds& tokens) {
  auto trace = std::make_shared<Trace>();
  complete(engine_, {.prompt = tokens, .dials = {.max_tokens = 1}, .trace = trace}).get();
  return trace;
}

std::vector<float> BuiltinAbilities::scores_by_layer(const Trace& trace) {
  return scores_from(trace.hidden());
}

std::vector<Token> BuiltinAbilities::score_text(const TokenIds& prompt, const TokenIds& text,
                                                Urgency urgency) {
  std::vector<Token> scored;
  // An answer stops at an end token, so a text that holds one takes several requests.
  while (scored.size() < text.size()) {
    const auto rest = text.begin() + std::ssize(scored);
    Completion part = complete(engine_, {.prompt = prompt,
                                         .written = {text.begin(), rest},
                                         .forced = {rest, text.end()},
                                         .ends_after_forced = true,
                                         .background = urgency != Urgency::kWatched,
                                         .trial = urgency == Urgency::kTrial})
                          .get();
    std::ranges::move(part.tokens, std::back_inserter(scored));
  }
  return scored;
}

// This runs on the caller's thread, so that the inspector never queues behind a prompt. It only reads
// weights.
std::vector<float> BuiltinAbilities::scores_from(std::span<const float> hidden_states) const {
  std::vector<float> scores(hidden_states.size() / model_.config().width * model_.config().vocabulary);
  ThreadPool this_thread(1);
  model_.score(hidden_states, scores, this_thread);
  return scores;
}

}  // namespace seeit
