#include "inspect/replay.h"

#include "sampling/dials_json.h"
#include "sampling/funnel.h"

namespace seeit {
namespace {

constexpr std::size_t kKeptScores = 16;

void require_replayable(const Replay& replay, TokenId written, const ModelInfo& info) {
  const std::string& label = info.abilities.label;
  if (replay.dials.mirostat != 0 && !replay.dials.greedy())
    throw Error("{} keeps Mirostat's running limit to itself, so its funnel cannot be run again.", label);
  if (std::max(written, std::ranges::max(replay.history)) >= info.vocabulary)
    throw Error(
        "{} did not say with which tokens it spelt a character here or earlier, so it cannot be asked for "
        "every score.",
        label);
}

}  // namespace

FunnelInput Replay::input() const {
  return {.scores = *scores,
          .dials = dials,
          .history = history,
          .prompt_length = prompt_length,
          .negative_scores = negative_scores ? *negative_scores : std::span<const float>(),
          .breakers = breakers.get(),
          .state = state,
          .rolls = rolls};
}

std::shared_ptr<const Trace> Replayer::trace(const Moment& moment) {
  LayerTrace& tracer = require_layer_trace(engine_);
  TokenIds tokens = moment.following(moment.prompt);
  std::unique_lock lock(mutex_);
  if (traced_.first == tokens) return traced_.second;
  lock.unlock();
  auto trace = tracer.trace(tokens);
  lock.lock();
  traced_ = {std::move(tokens), trace};
  return trace;
}

Replay Replayer::replay(const Moment& moment, const Dials& dials) {
  require_every_score(engine_);
  require_known_tokens(dials, engine_.info().vocabulary);
  Replay replay{.dials = dials,
                .history = moment.following(moment.prompt),
                .prompt_length = moment.prompt.size(),
                .state = carry_over(moment.token->state_before, moment.dials, dials),
                .rolls = rolls_for(moment.seed, moment.written.size())};
  if (const ModelInfo& info = engine_.info(); info.abilities.scores_on_request) {
    replay.dials = dials_as_run(dials, info);
    require_replayable(replay, moment.token->id, info);
  }
  replay.scores = scores_after(replay.history, moment.token->kept);
  // A server's vocabulary is known in full only once scores have come.
  replay.breakers = breakers_.get(replay.dials, engine_.tokenizer());
  if (!replay.dials.guided()) return replay;

  if (moment.dials.guided() && moment.dials.cfg_negative_prompt == dials.cfg_negative_prompt) {
    replay.negative_scores =
        scores_after(moment.following(moment.negative_prompt), moment.token->negative_kept);
  } else {
    replay.negative_scores =
        scores_after(moment.following(negative_prompt_for(moment.book, dials, text_of(engine_))), nullptr);
  }
  return replay;
}

Replayer::Scores Replayer::scores_after(const TokenIds& tokens, std::shared_ptr<const KeptPosition> kept) {
  std::unique_lock lock(mutex_);
  for (const auto& [known, scores] : recent_) {
    if (known == tokens) return scores;
  }
  lock.unlock();
  const Position position{tokens, std::move(kept)};
  Scores scores = std::make_shared<std::vector<float>>(engine_.every_score()->scores_at({&position, 1}));
  lock.lock();
  recent_.emplace_front(tokens, scores);
  if (recent_.size() > kKeptScores) recent_.pop_back();
  return scores;
}

}  // namespace seeit
