// Going back and forth in a text gives the same odds, and reads little again, with every kind of layer.
#include <gtest/gtest.h>

#include <random>

#include "engine/builtin/scheduler.h"
#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

std::vector<std::pair<TokenId, double>> picks_of(const Completion& completion) {
  std::vector<std::pair<TokenId, double>> picks;
  picks.reserve(completion.tokens.size());
  for (const Token& token : completion.tokens) picks.emplace_back(token.id, token.p);
  return picks;
}

TokenIds with_answer(TokenIds prompt, const Completion& answer) {
  for (const Token& token : answer.tokens) prompt.push_back(token.id);
  return prompt;
}

class GoingBack : public testing::TestWithParam<const char*> {
 protected:
  static int read_again(Engine& engine, const Request& request) {
    return static_cast<int>(request.prompt.size()) -
           written_by(engine, request).ending.timing.cached_tokens.value_or(0);
  }

  TinyModel files_{GetParam()};
  std::unique_ptr<Engine> engine_ = files_.engine({.threads = 2});
  const ModelInfo& info_ = engine_->info();
};

// Each request cuts an earlier text anywhere, and goes on with other tokens. Several run at once.
TEST_P(GoingBack, ForksAndRewindsGiveTheSameOddsUnderAnyBudget) {
  const std::size_t one_text = TinyModel::kContext * info_.kv_bytes_per_token + info_.state_bytes;
  for (const std::size_t budget : {one_text, one_text + 2 * info_.state_bytes, 100 * one_text}) {
    const auto engine = files_.engine({.threads = 2, .kv_budget = budget});
    std::mt19937 random(7);
    std::vector<TokenIds> texts = {random_tokens(2 * Scheduler::kCheckpointTokens + 30, 1)};
    for (int round = 0; round < 8; ++round) {
      std::vector<Request> requests(4);
      for (Request& request : requests) {
        TokenIds prompt = texts[random() % texts.size()];
        prompt.resize(std::min<std::size_t>(prompt.size(), 1 + random() % (TinyModel::kContext - 50)));
        std::ranges::copy(random_tokens(static_cast<int>(random() % 3 * 9), random()),
                          std::back_inserter(prompt));
        request = {.prompt = prompt, .dials = {.temperature = 2, .max_tokens = 12}, .seed = 1};
        request.background = request.trial = random() % 4 == 0;
      }
      std::vector<Completion> written;
      finish_job(nullptr, [&]() -> Task<> {
        std::list<PendingCompletion> together;
        for (const Request& request : requests) together.emplace_back(*engine, request);
        for (PendingCompletion& pending : together) written.push_back(co_await pending.get());
      });
      for (std::size_t index = 0; Request& request : requests) {
        request.fresh = true;
        ASSERT_EQ(picks_of(written[index]), picks_of(written_by(*engine_, request)))
            << budget << " " << round;
        texts.push_back(with_answer(request.prompt, written[index++]));
      }
    }
  }
}

TEST_P(GoingBack, ASwipeAndAFollowUpReadOnlyWhatIsNew) {
  Request request{.prompt = random_tokens(200, 1), .dials = {.temperature = 2, .max_tokens = 24}};
  const Completion first = written_by(*engine_, request);
  request.seed = 5;
  EXPECT_EQ(read_again(*engine_, request), 1);
  request.prompt = with_answer(request.prompt, first);
  request.prompt.push_back('A');
  EXPECT_EQ(read_again(*engine_, request), 2);  // The answer's last token was picked but never run.
}

TEST_P(GoingBack, ATokenOfARecentAnswerCostsAtMostThatAnswer) {
  constexpr int kPrompt = 140;
  Request request{.prompt = random_tokens(kPrompt, 1), .dials = {.temperature = 2, .max_tokens = 60}};
  for (int turn = 0; turn < 3; ++turn)
    request.prompt = with_answer(request.prompt, written_by(*engine_, request));
  for (int length = static_cast<int>(request.prompt.size()) - 2; length >= kPrompt; length -= 7) {
    const Request back{.prompt = {request.prompt.begin(), request.prompt.begin() + length},
                       .dials = {.max_tokens = 1}};
    EXPECT_LE(read_again(*engine_, back), (length - kPrompt) % 60 + 1) << length;
  }
}

INSTANTIATE_TEST_SUITE_P(EveryKindOfLayer, GoingBack, testing::ValuesIn(TinyModel::kFamilies));

}  // namespace
}  // namespace seeit
