#include "server/rate_limit.h"

#include <gtest/gtest.h>

namespace seeit {
namespace {

TEST(RateLimit, RefusesOneCallerForTheRestOfTheSecond) {
  using std::chrono::milliseconds;
  RateLimit limit(2);
  const auto start = RateLimit::Clock::time_point() + std::chrono::hours(1);
  EXPECT_TRUE(limit.allows("a", start));
  EXPECT_TRUE(limit.allows("a", start + milliseconds(400)));
  EXPECT_FALSE(limit.allows("a", start + milliseconds(999)));
  EXPECT_TRUE(limit.allows("b", start + milliseconds(999)));
  EXPECT_TRUE(limit.allows("a", start + milliseconds(1000)));
}

}  // namespace
}  // namespace seeit
