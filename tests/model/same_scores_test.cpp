// The same tokens give the same scores, bit for bit, however they were reached.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstring>

#include "fixtures/tiny_model.h"
#include "model/transformer.h"

namespace seeit {
namespace {

constexpr int kLength = 90;

class SameScores : public testing::TestWithParam<std::tuple<const char*, Precision, std::int64_t>> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(std::get<2>(GetParam()));
    Sequence sequence;
    expected_ = run({{&sequence, text_}});
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  // A recurrent model also keeps its state after `keep` tokens.
  std::vector<float> run(const std::vector<Extension>& batch, int threads = 1, int keep = 0) {
    ThreadPool pool(threads);
    for (const Extension& each : batch) {
      EXPECT_TRUE(cache_.reserve(*each.sequence, static_cast<int>(each.tokens.size())));
      if (keep > 0 && each.sequence->is_recurrent)
        EXPECT_TRUE(cache_.keep_state(*each.sequence, keep, KeptState::Kind::kBoundary));
    }
    const std::vector<float> hidden = model_.forward(batch, cache_, pool);
    std::vector<float> scores(hidden.size() / config_.width * config_.vocabulary);
    if (!hidden.empty()) model_.score(hidden, scores, pool);
    return scores;
  }

  // Whether `count` rows of `scores`, from `row` on, are those of the text from `position` on.
  bool matches(const std::vector<float>& scores, int position, int count, int row = 0) const {
    const std::size_t size = config_.vocabulary;
    return std::memcmp(&scores[row * size], &expected_[position * size], count * size * sizeof(float)) == 0;
  }

  std::span<const TokenId> text(int first, int count) const { return std::span(text_).subspan(first, count); }

  TinyModel files_{std::get<0>(GetParam())};
  std::unique_ptr<Checkpoint> checkpoint_ = open_checkpoint(files_.folder());
  ModelConfig config_ = checkpoint_->config();
  ThreadPool loading_{1};
  Transformer model_{
      config_, at_once(load_weights(*checkpoint_, std::get<1>(GetParam()), files_.folder(), loading_, {}))};
  KvCache cache_{config_, std::get<1>(GetParam()), 1 << 26};
  TokenIds text_ = random_tokens(kLength, 1);
  TokenIds other_ = random_tokens(kLength, 2);
  std::vector<float> expected_;
};

TEST_P(SameScores, ByDecodeOrInChunksOnAnyThreads) {
  for (const int threads : {1, 2, 5}) {
    for (const int chunk : {1, 2, 7, 16, 48}) {
      Sequence sequence;
      for (int at = 0; at < kLength; at += chunk) {
        const int count = std::min(chunk, kLength - at);
        ASSERT_TRUE(matches(run({{&sequence, text(at, count)}}, threads), at, count))
            << chunk << " at " << at;
      }
    }
  }
}

TEST_P(SameScores, InABatchWithOthers) {
  Sequence before;
  Sequence ours;
  Sequence after;
  for (int at = 0; at < kLength; at += 3) {
    const int lead = 1 + at % 5;
    const auto scores =
        run({{&before, std::span(other_).first(lead)}, {&ours, text(at, 3)}, {&after, text(0, 1)}}, 2);
    ASSERT_TRUE(matches(scores, at, 3, lead)) << at;
  }
}

TEST_P(SameScores, AfterTokensThatAreNotRead) {
  Sequence before;
  Sequence ours;
  run({{.sequence = &ours, .tokens = text(0, 9), .unread = 9}}, 2);
  const auto scores = run({{.sequence = &before, .tokens = std::span(other_).first(5), .unread = 4},
                           {.sequence = &ours, .tokens = text(9, 20), .unread = 17}},
                          2);
  ASSERT_EQ(scores.size(), 4U * config_.vocabulary);
  EXPECT_TRUE(matches(scores, 26, 3, 1));
}

TEST_P(SameScores, OnBothSidesOfAFork) {
  for (const int cut : {1, 15, 16, 17, 40}) {
    Sequence trunk;
    run({{&trunk, text(0, cut + 3)}}, 1, cut);
    Sequence fork = trunk.prefix(cut);
    ASSERT_EQ(fork.size(), cut);
    ASSERT_FALSE(matches(run({{&fork, other_}}), cut, 1)) << "other tokens must give other scores";
    ASSERT_TRUE(matches(run({{&trunk, text(cut + 3, 20)}}), cut + 3, 20)) << "the fork wrote into the trunk";

    Sequence back = fork.prefix(cut);  // Its last page still holds what the fork wrote.
    ASSERT_TRUE(matches(run({{&back, text(cut, 20)}}), cut, 20));
  }
}

TEST_P(SameScores, ForksSharePagesAndGiveThemBack) {
  const std::size_t page = cache_.bytes_per_token() * kPageTokens;
  {
    Sequence trunk;
    run({{&trunk, text(0, 40)}});
    Sequence fork = trunk;
    EXPECT_EQ(cache_.bytes_in_use(), 3 * page + cache_.state_bytes());
    run({{&fork, text(0, 1)}});
    EXPECT_EQ(cache_.bytes_in_use(), 4 * page + 2 * cache_.state_bytes());
  }
  EXPECT_EQ(cache_.bytes_in_use(), 0U);
}

INSTANTIATE_TEST_SUITE_P(EveryPath, SameScores,
                         testing::Combine(testing::Values("qwen3", "gpt2"),
                                          testing::Values(Precision::kInt8, Precision::kInt4,
                                                          Precision::kFull),
                                          testing::ValuesIn(hwy::SupportedAndGeneratedTargets())));
INSTANTIATE_TEST_SUITE_P(EveryKindOfLayer, SameScores,
                         testing::Combine(testing::Values("qwen3_5_moe_text", "lfm2", "gemma4_text"),
                                          testing::Values(Precision::kInt8),
                                          testing::ValuesIn(hwy::SupportedAndGeneratedTargets())));

}  // namespace
}  // namespace seeit
