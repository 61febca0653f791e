#include "engine/builtin/pacer.h"

#include <gtest/gtest.h>

namespace seeit {
namespace {

using std::chrono::milliseconds;

Clock::time_point at(int time) {
  return Clock::time_point(milliseconds(time));
}

TEST(Pacer, LeavesAPauseOutOfTheTime) {
  Pacer pacer({}, at(0));
  EXPECT_EQ(pacer.lap(at(30)), 30);
  pacer.set_pace({.paused = true});
  EXPECT_EQ(pacer.poll(at(34)), Clock::time_point::max());
  pacer.set_pace({});
  EXPECT_LE(pacer.poll(at(5000)), at(5000));
  EXPECT_EQ(pacer.lap(at(5006)), 4 + 6);
}

TEST(Pacer, LeavesSlowMotionOutOfTheTime) {
  Pacer pacer({.delay = milliseconds(800)}, at(0));
  EXPECT_EQ(pacer.poll(at(0)), at(0));
  pacer.lap(at(20));
  EXPECT_EQ(pacer.poll(at(20)), at(820));
  pacer.poll(at(820));
  EXPECT_EQ(pacer.lap(at(827)), 7);
}

TEST(Pacer, AStepIsOneTokenAndDoesNotWaitForSlowMotion) {
  Pacer pacer({.delay = milliseconds(800)}, at(0));
  pacer.lap(at(20));
  pacer.step();
  EXPECT_EQ(pacer.poll(at(25)), at(25));
  pacer.lap(at(30));
  EXPECT_EQ(pacer.poll(at(9000)), Clock::time_point::max());
}

}  // namespace
}  // namespace seeit
