// Each fast mixer and MLP gives what its plain version does.
#include "model/layers/plain.h"

#include <gtest/gtest.h>

#include "fixtures/tiny_model.h"
#include "model/transformer.h"

namespace seeit {
namespace {

// A tiny model's first layer, and what the fast pass made of a text in it.
struct FirstLayer {
  static constexpr int kTokens = 40;

  explicit FirstLayer(const char* family) : files(family) {
    KvCache cache(config, Precision::kFull, 1 << 24);
    Sequence sequence;
    EXPECT_TRUE(cache.reserve(sequence, kTokens));
    const TokenIds tokens = random_tokens(kTokens, 1);
    const Hooks hooks = {recording};
    const Extension all{.sequence = &sequence, .tokens = tokens, .hooks = hooks};
    model.forward({&all, 1}, cache, pool);
  }

  plain::Text seen_at(HookPoint point, int at_layer, std::size_t width) const {
    plain::Text text;
    for (int position = 0; position < kTokens; ++position) {
      const auto row = recording->row(point, at_layer, position).first(width);
      text.emplace_back(row.begin(), row.end());
    }
    return text;
  }

  plain::Text mixer_inputs() const {
    plain::Text text = seen_at(HookPoint::kResidual, -1, config.width);
    for (plain::Vector& token : text) token = plain::normed(layer.mixer.norm, token);
    return text;
  }

  template <class Mlp>
  plain::Text through(const Mlp& mlp) const {
    plain::Text text = seen_at(HookPoint::kResidual, -1, config.width);
    const plain::Text updates = seen_at(HookPoint::kMixerUpdate, 0, config.width);
    for (int position = 0; plain::Vector& token : text) {
      std::ranges::transform(token, updates[position++], token.begin(), std::plus());
      token = mlp(plain::normed(layer.mlp_norm, token));
    }
    return text;
  }

  void expect_at(HookPoint point, const plain::Text& expected) const {
    const plain::Text fast = seen_at(point, 0, expected.at(0).size());
    for (int position = 0; position < kTokens; ++position) {
      for (std::size_t at = 0; const float number : expected.at(position))
        ASSERT_NEAR(fast[position][at++], number, 1e-3 * (1 + std::abs(number))) << position;
    }
  }

  TinyModel files;
  std::unique_ptr<Checkpoint> checkpoint = open_checkpoint(files.folder());
  ModelConfig config = checkpoint->config();
  ThreadPool pool{2};
  Transformer model{config, at_once(load_weights(*checkpoint, Precision::kFull, files.folder(), pool, {}))};
  const Layer& layer = model.weights().layers[0];
  std::shared_ptr<Recording> recording =
      std::make_shared<Recording>(config, 0, kTokens, Recording::Keeps::kEverything);
};

TEST(PlainLayers, Attention) {
  const FirstLayer own("qwen3");
  own.expect_at(HookPoint::kHeads, plain::attention(own.mixer_inputs(), own.layer.mixer, own.config.mixer(0),
                                                    own.config.ropes[0]));
}

TEST(PlainLayers, Convolution) {
  const FirstLayer own("lfm2");
  own.expect_at(HookPoint::kHeads,
                plain::convolution(own.mixer_inputs(), own.layer.mixer, own.config.mixer(0)));
}

TEST(PlainLayers, DeltaNet) {
  const FirstLayer own("qwen3_5_moe_text");
  own.expect_at(HookPoint::kHeads,
                plain::delta_net(own.mixer_inputs(), own.layer.mixer, own.config.mixer(0)));
}

TEST(PlainLayers, Mlp) {
  const FirstLayer own("qwen3");
  own.expect_at(HookPoint::kMlpUpdate,
                own.through([&](const plain::Vector& token) { return plain::mlp(token, own.layer.mlp); }));
}

TEST(PlainLayers, Experts) {
  const FirstLayer own("qwen3_moe");
  own.expect_at(HookPoint::kMlpUpdate, own.through([&](const plain::Vector& token) {
    return plain::experts(token, own.layer.experts, own.config.experts.chosen);
  }));
}

}  // namespace
}  // namespace seeit
