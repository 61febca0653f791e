#include "room/download_queue.h"

#include <gtest/gtest.h>

namespace seeit {
namespace {

using std::chrono::seconds;

constexpr Clock::time_point kStart{};

TEST(DownloadQueue, TwoDownloadWhileTheRestWaitInOrder) {
  DownloadQueue queue(100);
  EXPECT_FALSE(queue.ask("a", 10, false, kStart));
  EXPECT_FALSE(queue.ask("b", 10, false, kStart));
  EXPECT_EQ(queue.ask("c", 10, false, kStart).value_or(DownloadQueue::Wait{}).ahead, 2);
  // 20 bytes went in 4 seconds, and 90 + 90 + 100 + 100 are left until "d" has it all.
  EXPECT_EQ(queue.ask("d", 10, false, kStart + seconds(4)).value_or(DownloadQueue::Wait{}).seconds, 76);
  EXPECT_FALSE(queue.ask("a", 10, true, kStart + seconds(5)));
  EXPECT_TRUE(queue.ask("d", 10, false, kStart + seconds(5)));
  EXPECT_FALSE(queue.ask("c", 10, false, kStart + seconds(5)));
  EXPECT_EQ(queue.finished(), 1);
}

TEST(DownloadQueue, NobodyHoldsATurnByLeavingOrByAskingOnAndOn) {
  DownloadQueue queue(100);
  queue.ask("gone", 10, false, kStart);
  queue.ask("greedy", 50, false, kStart + seconds(15));
  EXPECT_TRUE(queue.ask("c", 10, false, kStart + seconds(15)));
  EXPECT_FALSE(queue.ask("c", 10, false, kStart + seconds(21)));
  EXPECT_TRUE(queue.ask("d", 10, false, kStart + seconds(21)));
  EXPECT_FALSE(queue.ask("greedy", 50, false, kStart + seconds(22)));
  EXPECT_TRUE(queue.ask("greedy", 50, false, kStart + seconds(22)));
  EXPECT_FALSE(queue.ask("d", 10, false, kStart + seconds(22)));
}

}  // namespace
}  // namespace seeit
