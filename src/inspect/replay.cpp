#include "inspect/replay.h"

#include "sampling/dials_json.h"
#include "sampling/funnel.h"

namespace seeit {
namespace {

void require_replayable(const Replay& replay, TokenId written, const ModelInfo& info) {
  const std::string& label = info.abilities.label;
  if (replay.dials.mirostat != 0 && !replay.dials.greedy())
    throw Error("{} keeps Mirostat's running limit to itself, so its funnel cannot be run again.", label);
  if (replay.dials.adaptive_target >= 0 && !replay.dials.greedy())
    throw Error("{} keeps adaptive-p's running mean to itself, so its funnel cannot be run again.", label);
  if (std::max(written, std::ranges::max(replay.history)) >= info.vocabulary)
    throw Error(
        "{} did not say with which tokens it spelt a character here or earlier, so it cannot be asked for "
        "every score.",
        label);
}

// The earlier picks at this position that these dials ban too.
TokenIds struck_under(const Dials& dials, const Token& token) {
  TokenIds ids;
  for (const Struck& struck : token.struck) {
    if (std::ranges::count(dials.banned_phrases, struck.ban) +
            std::ranges::count(dials.banned_patterns, struck.ban) >
        0)
      ids.push_back(struck.id);
  }
  return ids;
}

TokenMask mask_at(const Moment& moment, const Dials& dials, const Engine& engine) {
  auto format = engine.format_for(dials, tools_in(moment.book.setup));
  if (!format) return {};
  FormatWatch watch(std::move(format), engine, moment.prompt, moment.book.setup[PartKind::kPrefill].text);
  for (const TokenId id : moment.written) watch.add(id);
  return watch.mask();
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
          .rolls = rolls,
          .allowed = allowed,
          .struck = struck};
}

Task<std::shared_ptr<const Trace>> Replayer::trace(const Moment& moment) {
  require_layers(engine_);
  const TokenIds tokens = moment.following(moment.prompt);
  if (auto known = traces_.find(tokens)) co_return known;
  const Readout readout = co_await read(engine_, {.prompt = tokens, .layers = true});
  co_return traces_.find_or_add(tokens, [&] { return readout.trace; });
}

Task<Replay> Replayer::replay(const Moment& moment, const Dials& dials) {
  require_every_score(engine_);
  require_known_tokens(dials, engine_.info().vocabulary);
  Replay replay{.dials = dials,
                .history = moment.following(moment.prompt),
                .prompt_length = moment.prompt.size(),
                .state = carry_over(moment.token->state_before, moment.dials, dials),
                .struck = struck_under(dials, *moment.token)};
  replay.rolls = rolls_for(moment.seed, moment.written.size(), replay.struck.size());
  if (const ModelInfo& info = engine_.info(); info.abilities.own_sampler) {
    replay.dials = dials_as_run(dials, info);
    require_replayable(replay, moment.token->id, info);
  }
  replay.scores = co_await scores_after(replay.history, moment.token->kept);
  // A server's vocabulary is known in full only once scores have come.
  replay.breakers = breakers_.get(replay.dials, engine_.tokenizer());
  replay.allowed = mask_at(moment, replay.dials, engine_);
  if (!replay.dials.guided()) co_return replay;

  const bool as_written =
      moment.dials.guided() && moment.dials.cfg_negative_prompt == dials.cfg_negative_prompt;
  const TokenIds negative = moment.following(
      as_written ? moment.negative_prompt : negative_prompt_for(moment.book, dials, text_of(engine_)));
  replay.negative_scores =
      co_await scores_after(negative, as_written ? moment.token->negative_kept : nullptr);
  co_return replay;
}

Task<std::shared_ptr<Replayer::Row>> Replayer::scores_after(const TokenIds& tokens,
                                                            std::shared_ptr<const KeptPosition> kept) {
  if (auto known = scores_.find(tokens)) co_return known;
  Readout readout =
      co_await read(engine_, {.prompt = tokens, .scores = kEveryScore, .kept = {std::move(kept)}});
  co_return scores_.find_or_add(tokens,
                                [&] { return std::make_shared<Row>(std::move(readout.scores[0].of_token)); });
}

}  // namespace seeit
