#include "engine/builtin/plain_loop.h"

#include <gtest/gtest.h>

#include "engine/complete.h"
#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

TEST(PlainLoop, WritesWhatTheEngineWrites) {
  constexpr TokenId kEnd = 7;
  const TinyModel files;
  write_file(files.folder() / "generation_config.json", {fmt::format(R"({{"eos_token_id": {}}})", kEnd)});
  const auto engine = files.engine();
  const auto checkpoint = open_checkpoint(files.folder());
  const ModelConfig& config = checkpoint->config();
  ThreadPool pool(1);
  const Transformer model(
      config, at_once(load_weights(*checkpoint, Precision::kInt8, files.folder() / "weights", pool, {})));
  KvCache cache(config, Precision::kInt8, 1 << 24);

  const std::vector<Dials> settings = {{},
                                       {.temperature = 3},
                                       {.temperature = 1, .top_k = 20, .repeat_penalty = 1.3},
                                       {.temperature = 2, .mirostat = 2}};
  std::map<Stop, int> stops;
  for (unsigned seed = 0; seed < 40; ++seed) {
    Request request{.prompt = random_tokens(static_cast<int>(1 + 3 * seed), seed),
                    .dials = settings[seed % settings.size()],
                    .seed = seed};
    request.dials.max_tokens = 30;
    if (seed % 3 == 0) request.dials.logit_bias[kEnd] = 10;
    const Completion written = written_by(*engine, request);
    TokenIds ids;
    for (const Token& token : written.tokens) ids.push_back(token.id);
    EXPECT_EQ(plain_generate(model, cache, pool, request, kEnd), ids) << seed;
    ++stops[written.ending.stop];
  }
  EXPECT_GT(stops[Stop::kEnd], 0);
  EXPECT_GT(stops[Stop::kLength], 0);
}

}  // namespace
}  // namespace seeit
