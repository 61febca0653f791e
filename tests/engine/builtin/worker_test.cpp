#include "engine/builtin/worker.h"

#include <gtest/gtest.h>

#include <future>

#include "engine/complete.h"
#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

// Each token's id and odds: equal only if the scores were.
std::vector<std::pair<TokenId, double>> trace(const Completion& completion) {
  std::vector<std::pair<TokenId, double>> tokens;
  tokens.reserve(completion.tokens.size());
  for (const Token& token : completion.tokens) tokens.emplace_back(token.id, token.p);
  return tokens;
}

Request sampled(int prompt_tokens, unsigned prompt_seed, std::uint32_t seed) {
  return {.prompt = random_tokens(prompt_tokens, prompt_seed),
          .dials = {.temperature = 2, .max_tokens = 24},
          .seed = seed};
}

// An answer that the test steers, and whose tokens it can wait for.
class Watched {
 public:
  Watched(Engine& engine, Request request) {
    Listener listener;
    listener.on_token = [this](const Token& token, const Timing&) {
      update([&] { seen_.tokens.push_back(token); });
    };
    listener.on_end = [this](const Ending& ending) { update([&] { ending_ = ending; }); };
    control = engine.generate(std::move(request), listener);
  }
  ~Watched() {
    control->stop();
    finish();
  }

  std::size_t await_tokens(std::size_t count) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return seen_.tokens.size() >= count; });
    return seen_.tokens.size();
  }

  Completion finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return ending_.has_value(); });
    return {seen_.tokens, *ending_};
  }

  std::shared_ptr<Control> control;

 private:
  void update(const std::function<void()>& change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  Completion seen_;
  std::optional<Ending> ending_;
};

class Working : public testing::Test {
 protected:
  Completion alone(const Request& request) { return written_by(*files_.engine({.threads = 1}), request); }

  void expect_as_if_alone(Engine& engine, const std::vector<Request>& requests) {
    std::vector<Completion> written;
    finish_job(nullptr, [&]() -> Task<> {
      std::list<PendingCompletion> together;
      for (const Request& request : requests) together.emplace_back(engine, request);
      for (PendingCompletion& pending : together) written.push_back(co_await pending.get());
    });
    for (std::size_t i = 0; i < requests.size(); ++i)
      ASSERT_EQ(trace(written[i]), trace(alone(requests[i]))) << i;
  }

  TinyModel files_;
  std::unique_ptr<Engine> engine_ = files_.engine({.threads = 3});
};

TEST_F(Working, BatchedForkedAndTwinAnswersEqualLoneOnes) {
  std::vector<Request> requests;
  for (unsigned i = 0; i < 120; ++i) {
    Request& request = requests.emplace_back(sampled(static_cast<int>(1 + i % 4 * 45), i % 3, i % 50));
    request.background = i % 2 == 0;
    if (i % 7 == 0) request.forced = random_tokens(60, i);
    if (i % 5 == 0) {
      request.dials.cfg_scale = 1.5;
      request.negative_prompt = random_tokens(70, 9);
    }
  }
  expect_as_if_alone(*engine_, requests);
}

TEST_F(Working, ASmallBudgetCostsOnlyTime) {
  const auto cramped = files_.engine({.kv_budget = 160 * engine_->info().kv_bytes_per_token});
  EXPECT_EQ(cramped->info().context, 160);
  Request request = sampled(120, 50, 1);
  request.pace.paused = true;
  Watched paused(*cramped, request);
  paused.control->step();
  paused.await_tokens(1);

  std::vector<Request> requests(20);
  for (unsigned i = 0; i < requests.size(); ++i) requests[i] = sampled(100, i % 6, i);
  expect_as_if_alone(*cramped, requests);
  paused.control->set_pace({});
  EXPECT_EQ(trace(paused.finish()), trace(alone(sampled(120, 50, 1))));
}

TEST_F(Working, TwoPassesThatCannotFitEndInAnError) {
  const auto cramped = files_.engine({.kv_budget = 160 * engine_->info().kv_bytes_per_token});
  Request request = sampled(120, 1, 1);
  request.dials.cfg_scale = 2;
  request.negative_prompt = random_tokens(120, 2);
  const Ending ending = Watched(*cramped, request).finish().ending;
  EXPECT_EQ(ending.stop, Stop::kError);
  EXPECT_NE(ending.detail.find("too little memory"), std::string::npos);
  EXPECT_EQ(written_by(*cramped, sampled(120, 1, 1)).tokens.size(), 24U);
}

TEST_F(Working, APausedAnswerHoldsStillAndBlocksNothing) {
  Request request = sampled(10, 1, 1);
  request.pace.paused = true;
  Watched paused(*engine_, request);
  for (std::size_t steps = 1; steps <= 3; ++steps) {
    paused.control->step();
    EXPECT_EQ(written_by(*engine_, sampled(10, 2, 2)).tokens.size(), 24U);
    EXPECT_EQ(paused.await_tokens(steps), steps);
  }
  paused.control->stop();
  EXPECT_EQ(paused.finish().ending.stop, Stop::kStopped);
}

TEST_F(Working, AShortQuestionOvertakesALongPrompt) {
  std::vector<std::string> order;  // Only the worker writes to it, and only one job at a time.
  std::promise<void> long_ended;
  bool short_ended = false;
  Listener listener;
  listener.on_prefill = [&](const Prefill&) {
    if (order.empty())
      engine_->generate({.prompt = random_tokens(5, 2), .dials = {.max_tokens = 1}},
                        {.on_end = [&](const Ending&) { short_ended = true; }});
    order.emplace_back(short_ended ? "after" : "before");
  };
  listener.on_end = [&](const Ending&) { long_ended.set_value(); };
  engine_->generate(sampled(7 * Scheduler::kChunkTokens, 1, 1), listener);
  long_ended.get_future().get();
  EXPECT_EQ(order.at(2), "after");
}

TEST_F(Working, BackgroundWorkHoldsStillWhileAWatchedAnswerIsWritten) {
  std::string order;
  std::promise<void> ended;
  Listener watched;
  watched.on_token = [&](const Token&, const Timing&) { order += 'W'; };
  Listener behind;
  behind.on_token = [&](const Token&, const Timing&) {
    if (order.empty()) engine_->generate(sampled(5, 2, 2), watched);
    order += 'b';
  };
  behind.on_end = [&](const Ending&) { ended.set_value(); };
  Request request = sampled(5, 1, 1);
  request.background = true;
  engine_->generate(request, behind);
  ended.get_future().get();
  EXPECT_EQ(order, "b" + std::string(24, 'W') + std::string(23, 'b'));
}

TEST_F(Working, AFollowUpRunsOnlyWhatIsNew) {
  Request request = sampled(50, 1, 1);
  const Completion first = written_by(*engine_, request);
  EXPECT_EQ(first.ending.timing.cached_tokens, 0);
  for (const Token& token : first.tokens) request.prompt.push_back(token.id);
  request.prompt.push_back(65);
  // The first answer's last token was picked but never run.
  EXPECT_EQ(written_by(*engine_, request).ending.timing.cached_tokens, 50 + 23);
}

TEST_F(Working, AnAnswerEndsWhereTheContextDoes) {
  const Completion completion = written_by(*engine_, sampled(TinyModel::kContext - 5, 1, 1));
  EXPECT_EQ(completion.tokens.size(), 5U);
  EXPECT_EQ(completion.ending.stop, Stop::kContext);
  EXPECT_THROW(written_by(*engine_, sampled(TinyModel::kContext, 1, 1)), Error);
}

TEST_F(Working, TheQueueIsBounded) {
  Request request = sampled(3, 1, 1);
  request.pace.paused = true;
  for (std::size_t i = 0; i < Worker::kMaxJobs; ++i) engine_->generate(request, {});
  EXPECT_THROW(engine_->generate(request, {}), Error);
}

TEST_F(Working, OnAMainLoopAJobCanWaitForTheModel) {
  MainLoop loop;
  const auto engine = files_.engine({.threads = 3, .loop = &loop});
  EXPECT_EQ(engine->info().threads, 3);
  int tokens = 0;
  bool ended = false;
  Listener listener;
  listener.on_token = [&, here = std::this_thread::get_id()](const Token&, const Timing&) {
    EXPECT_EQ(std::this_thread::get_id(), here);
    ++tokens;
  };
  listener.on_end = [&](const Ending&) { ended = true; };
  engine->generate(sampled(5, 1, 1), listener);
  loop.run_once();
  EXPECT_EQ(tokens, 1);

  const Completion awaited = written_by(*engine, sampled(100, 2, 2), &loop);
  EXPECT_TRUE(ended);
  EXPECT_EQ(trace(awaited), trace(alone(sampled(100, 2, 2))));
}

TEST_F(Working, ClosingEndsEveryAnswer) {
  Request request = sampled(3, 1, 1);
  request.pace.paused = true;
  int ended = 0;
  Listener listener;
  listener.on_end = [&](const Ending&) { ++ended; };
  for (int answer = 0; answer < 20; ++answer) engine_->generate(request, listener);
  engine_.reset();
  EXPECT_EQ(ended, 20);
}

}  // namespace
}  // namespace seeit
