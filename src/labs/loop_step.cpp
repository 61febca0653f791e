#include "labs/loop_step.h"

#include "engine/builtin/scheduler.h"
#include "engine/complete.h"

namespace seeit {

Task<LoopStep> take_step(Engine& engine, const Passage& passage) {
  if (engine.info().kv_bytes_per_token == 0) throw shows_too_little(engine);
  TokenIds tokens = passage.prompt(engine);
  tokens.insert(tokens.end(), passage.picked.begin(), passage.picked.end());
  const Completion round = co_await complete(
      engine, {.prompt = tokens, .dials = {.max_tokens = 1}, .fresh = passage.picked.empty()});

  const ModelInfo& info = engine.info();
  const int cached = round.ending.timing.cached_tokens.value_or(0);
  std::vector<TokenText> passed;
  for (const TokenId id : std::span(tokens).subspan(cached))
    passed.push_back({.id = id, .text = engine.tokenizer().label(id)});
  // A pass reads each layer's weights once, however many tokens share it. Only the last token is scored.
  const int passes = divide_up(static_cast<int>(passed.size()), Scheduler::kChunkTokens);
  co_return {.passed = std::move(passed),
             .cached = cached,
             .layers = info.layers,
             .weight_bytes_read = passes * (info.weight_bytes - info.output_bytes) + info.output_bytes,
             .cache_bytes_read = cached * info.kv_bytes_per_token,
             .cache_bytes = tokens.size() * info.kv_bytes_per_token,
             .ms = round.ending.timing.total_ms,
             .token = round.tokens.at(0)};
}

}  // namespace seeit
