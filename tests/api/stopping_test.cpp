// Work ends as soon as it is stopped. These tests count passes and steps, and time nothing.
#include <future>

#include "engine/builtin/scheduler.h"
#include "fixtures/tiny_app.h"

namespace seeit {
namespace {

struct LongRequest {
  std::string name;
  std::string path;
  Json body;
};

std::vector<LongRequest> long_requests() {
  const std::string text = "One. Two. " + std::string(370, 'x');
  const Json question = {{"text", text}, {"answer", "Three"}};
  return {
      {"Score", "/api/score", question},
      {"Why", "/api/why", question},
      {"Diff", "/api/diff", question},
      {"DiffThatLoadsAModel", "/api/diff", {{"text", "a"}, {"answer", "b"}, {"other_precision", "int4"}}},
      {"WhyOfAnAnswer", "/api/answers/1/why", {{"position", 0}}},
      {"Explore", "/api/answers/1/explore", {{"position", 0}, {"rounds", 6}}},
      {"Tally", "/api/answers/1/tally", {{"position", 0}, {"tokens", 30}}},
      {"Probe", "/api/probe", Json::object()},
      {"Training", "/api/labs/train", {{"step", 400}}},
      {"SavingATraining", "/api/labs/train/save", {{"step", 400}}},
  };
}

// As on the site: each round of the loop runs one pass at most, and one step of each job.
class StoppingOnALoop : public testing::TestWithParam<LongRequest> {
 protected:
  StoppingOnALoop() {
    const Json asked =
        wall_.post("/api/answers", {{"question", "A cat. A dog. A cow. A hen. A fox. A bee. Go"},
                                    {"dials", {{"temperature", 2}, {"max_tokens", 2}}}});
    wall_.ended(asked["id"]);
  }

  std::ptrdiff_t jobs() const { return std::ssize(wall_.app.jobs.list()); }

  std::optional<ApiReply> under_way() {
    ApiReply sent = wall_.send(GetParam().path, GetParam().body);
    for (int round = 0; round < 3; ++round) loop_.run_once();
    return sent;
  }

  // In the first round the job ends, and in the second the engine drops what the job had asked for.
  void expect_to_end_within_a_pass() {
    loop_.run_once();
    EXPECT_EQ(jobs(), 0);
    loop_.run_once();
    EXPECT_GT(loop_.run_once(), Clock::now());
  }

  TinyModels models_ = tiny_models();
  MainLoop loop_;
  TinyApp wall_{models_, &loop_};
};

TEST_P(StoppingOnALoop, AJobEndsWithinAPass) {
  const std::optional<ApiReply> sent = under_way();
  for (int round = 0; round < 3; ++round) loop_.run_once();
  ASSERT_EQ(jobs(), 1);
  wall_.post(fmt::format("/api/jobs/{}/stop", wall_.app.jobs.list()[0].id));
  expect_to_end_within_a_pass();
}

TEST_P(StoppingOnALoop, AJobDoesNotHoldUpAnAnswersStop) {
  const AnswerId id =
      wall_.post("/api/answers", {{"question", "Hi"}, {"dials", {{"max_tokens", 300}}}})["id"];
  const std::optional<ApiReply> sent = under_way();
  const int written = wall_.app.session.answer(id).length();
  wall_.post(fmt::format("/api/answers/{}/stop", id));
  loop_.run_once();
  EXPECT_GT(written, 0);
  EXPECT_EQ(wall_.app.session.answer(id).length(), written);
  EXPECT_TRUE(wall_.app.session.answer(id).ending);
  EXPECT_EQ(jobs(), 1);
}

INSTANTIATE_TEST_SUITE_P(EachKind, StoppingOnALoop, testing::ValuesIn(long_requests()),
                         [](const auto& test) { return test.param.name; });

// An answer gets one token from each pass, so its listener can start and stop a job between two passes. What
// the KV cache then holds of the job's prompt tells how many passes the job had.
TEST(StoppingOnThreads, AReadingGetsNoFurtherPass) {
  constexpr int kPassesBeforeTheStop = 3;
  const TinyModel model;
  const std::unique_ptr<Engine> engine = model.engine();
  const TokenIds prompt = random_tokens(390, 1);
  std::optional<Job> job;
  std::promise<void> asked;
  std::promise<void> over;
  const auto read_the_prompt = [&]() -> Task<> {
    Task<Readout> readout = read(*engine, {.prompt = prompt, .odds = true});
    asked.set_value();
    co_await readout;
  };
  Listener clock;
  clock.on_token = [&, passes = 0](const Token&, const Timing&) mutable {
    if (passes == 0) {
      job.emplace(nullptr, read_the_prompt, [](const std::exception_ptr&) {});
      asked.get_future().wait();
    }
    if (passes++ == kPassesBeforeTheStop) job.reset();
  };
  clock.on_end = [&](const Ending&) { over.set_value(); };
  engine->generate({.prompt = {prompt[0] + 1}, .dials = {.max_tokens = 20}}, clock);
  over.get_future().wait();
  EXPECT_EQ(written_by(*engine, {.prompt = prompt, .dials = {.max_tokens = 1}}).ending.timing.cached_tokens,
            kPassesBeforeTheStop * Scheduler::kChunkTokens);
}

TEST(StoppingOnThreads, ATrainingStopsShortAndLaterGoesOnToTheSameWeights) {
  const TinyModels models = tiny_models();
  TinyApp wall(models, nullptr);
  std::optional<ApiReply> sent = wall.send("/api/labs/train", {{"step", 800}});
  while (!(wall.app.jobs.list().at(0).progress > 0)) wall.go_on();
  sent.reset();
  while (!wall.app.jobs.list().empty()) wall.go_on();
  const int reached = wall.app.trainings.find({})->trainer().now.step;
  ASSERT_LT(reached, 400);
  const Json further = {{"step", reached + 2}};
  EXPECT_EQ(wall.post("/api/labs/train", further), TinyApp(models, nullptr).post("/api/labs/train", further));
}

}  // namespace
}  // namespace seeit
