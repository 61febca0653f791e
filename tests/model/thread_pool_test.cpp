#include "model/thread_pool.h"

#include <gtest/gtest.h>

namespace seeit {
namespace {

TEST(ThreadPool, RunsEveryTaskOnceInEveryRound) {
  ThreadPool pool(4);
  for (int round = 0; round < 20'000; ++round) {
    std::vector<int> runs(round % 13);
    pool.run(static_cast<int>(runs.size()), [&](int task) { ++runs[task]; });
    ASSERT_EQ(runs, std::vector<int>(runs.size(), 1));
  }
}

TEST(ThreadPool, RethrowsAFailureAndGoesOnWorking) {
  ThreadPool pool(3);
  const auto fail_once = [](int task) {
    if (task == 5) throw std::runtime_error("task 5");
  };
  EXPECT_THROW(pool.run(9, fail_once), std::runtime_error);
  std::atomic<int> sum = 0;
  pool.run(5, [&](int task) { sum += task; });
  EXPECT_EQ(sum, 10);
}

}  // namespace
}  // namespace seeit
