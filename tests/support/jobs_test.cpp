#include "support/jobs.h"

#include <gtest/gtest.h>

#include <boost/scope/defer.hpp>
#include <future>

namespace seeit {
namespace {

Job::Wait for_ever() {
  return Job::until([] { return false; });
}

class JobsOnALoop : public testing::Test {
 protected:
  void settle() {
    while (loop_.run_once() != Clock::time_point::max()) continue;
  }

  Job::OnEnd note_end(char name) {
    return [this, name](const std::exception_ptr& failure) {
      log_ += fmt::format("{}{} ", name, failure ? "!" : ".");
    };
  }

  MainLoop loop_;
  std::string log_;
  Jobs jobs_{&loop_};
};

TEST_F(JobsOnALoop, StoppingUndoesTheWorkBeforeItsEndIsTold) {
  const auto inner = [&]() -> Task<> {
    const boost::scope::defer_guard undo([&] { log_ += "undone "; });
    co_await for_ever();
  };
  const auto job = jobs_.start("a", [&]() -> Task<> { co_await inner(); }, note_end('a'));
  settle();
  EXPECT_EQ(log_, "");
  job->stop();
  settle();
  EXPECT_EQ(log_, "undone a! ");
  EXPECT_TRUE(jobs_.list().empty());
}

TEST_F(JobsOnALoop, AQueuedJobWaitsOnlyForItsOwnKind) {
  const auto at_once = []() -> Task<> { co_return; };
  jobs_.queue("slow", []() -> Task<> { co_await for_ever(); }, note_end('a'));
  jobs_.queue("slow", at_once, note_end('b'));
  jobs_.queue("other", at_once, note_end('c'));
  settle();
  EXPECT_EQ(log_, "c. ");
  jobs_.stop(jobs_.list().front().id);
  settle();
  EXPECT_EQ(log_, "c. a! b. ");
}

TEST_F(JobsOnALoop, OneKindCannotCrowdOutAnother) {
  const auto wait = []() -> Task<> { co_await for_ever(); };
  for (int job = 0; job < Jobs::kMostOfAKind; ++job) jobs_.start("many", wait, note_end('a'));
  EXPECT_THROW(jobs_.start("many", wait, note_end('a')), Error);
  jobs_.start("other", wait, note_end('b'));
  EXPECT_EQ(std::ssize(jobs_.list()), Jobs::kMostOfAKind + 1);
}

TEST_F(JobsOnALoop, AJobThatTakesATurnAgainAndAgainLetsOthersIn) {
  Turn turn;
  const auto work = [&](char name) {
    return [&, name]() -> Task<> {
      for (int round = 0; round < 3; ++round) {
        const Turn::Held held = co_await turn.take();
        co_await Job::give_way();
        log_ += name;
      }
    };
  };
  for (const char name : {'a', 'b'})
    jobs_.start("taking turns", work(name), [](const std::exception_ptr&) {});
  settle();
  EXPECT_EQ(log_, "ababab");
}

TEST(Tasks, ThatNeverWaitDoNotGrowTheStack) {
  const auto one = []() -> Task<int> { co_return 1; };
  const auto sum = [&]() -> Task<int> {
    int total = 0;
    for (int round = 0; round < 1'000'000; ++round) total += co_await one();
    co_return total;
  };
  EXPECT_EQ(wait_for(sum), 1'000'000);
}

TEST(Turns, AreHeldByOneThreadAtATime) {
  Turn turn;
  int count = 0;
  const auto add = [&]() -> Task<> {
    for (int round = 0; round < 200; ++round) {
      const Turn::Held held = co_await turn.take();
      const int before = count;
      std::this_thread::yield();
      count = before + 1;
    }
  };
  std::vector<std::future<void>> threads(4);
  for (auto& thread : threads) thread = std::async(std::launch::async, [&] { finish_job(nullptr, add); });
  for (auto& thread : threads) thread.get();
  EXPECT_EQ(count, 800);
}

}  // namespace
}  // namespace seeit
