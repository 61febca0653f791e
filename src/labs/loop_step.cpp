#include "labs/loop_step.h"

#include "engine/builtin/scheduler.h"
#include "engine/complete.h"
#include "inspect/routing.h"

namespace seeit {
namespace {

// A pass reads each layer's weights once, however many tokens share it, and of the experts only those that
// some token chose. Only the last token is scored.
Task<std::uint64_t> weight_bytes_read(Engine& engine, const TokenIds& tokens, int cached) {
  const ModelInfo& info = engine.info();
  const std::size_t chunk = Scheduler::chunk_tokens(require_model(engine).config());
  const std::size_t passes = (tokens.size() - cached + chunk - 1) / chunk;
  std::uint64_t bytes = passes * (info.active_weight_bytes - info.output_bytes) + info.output_bytes;
  if (info.experts.count == info.experts.chosen) co_return bytes;

  const Routing routing = co_await route(engine, tokens, cached);
  std::set<std::tuple<std::size_t, int, int>> read;  // By pass, layer and expert.
  std::size_t layers = 0;
  for (std::size_t token = 0; token < routing.size(); ++token) {
    for (int layer = 0; layer < info.layers; ++layer) {
      for (const ChosenExpert& chosen : routing[token][layer])
        read.insert({token / chunk, layer, chosen.expert});
      layers += token == 0 && !routing[0][layer].empty() ? 1 : 0;
    }
  }
  const std::uint64_t idle = layers * (info.experts.count - info.experts.chosen);
  const std::uint64_t each = idle == 0 ? 0 : (info.weight_bytes - info.active_weight_bytes) / idle;
  co_return bytes + each*(read.size() - passes * layers * info.experts.chosen);
}

}  // namespace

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
  const std::uint64_t weight_bytes = co_await weight_bytes_read(engine, tokens, cached);
  co_return {.passed = std::move(passed),
             .cached = cached,
             .layers = info.layers,
             .weight_bytes_read = weight_bytes,
             .cache_bytes_read = cached * info.kv_bytes_per_token,
             .cache_bytes = tokens.size() * info.kv_bytes_per_token,
             .state_bytes = info.state_bytes,
             .ms = round.ending.timing.total_ms,
             .token = round.tokens.at(0)};
}

}  // namespace seeit
