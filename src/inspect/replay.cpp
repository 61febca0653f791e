#include "inspect/replay.h"

#include "sampling/dials_json.h"
#include "sampling/funnel.h"

namespace seeit {
namespace {

constexpr std::size_t kKeptScores = 8;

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
                .breakers = breakers_.get(dials, engine_.tokenizer()),
                .state = carry_over(moment.token->state_before, moment.dials, dials),
                .rolls = rolls_for(moment.seed, moment.written.size())};
  replay.scores = scores_after(replay.history, moment.token->kept);
  if (!dials.guided()) return replay;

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
