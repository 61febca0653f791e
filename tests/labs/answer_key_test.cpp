#include "labs/answer_key.h"

#include <gtest/gtest.h>

namespace seeit {
namespace {

Verdict verdict_on(std::string_view text) {
  return AnswerKey{.right = {"Paris"}, .wrong = {"Lyon", "New York"}}.judge(text);
}

TEST(AnswerKey, TheFirstWordOfTheKeyDecides) {
  for (const char* text : {" Paris.", " located in PARIS", " Paris, not Lyon", " notably Paris"})
    EXPECT_EQ(verdict_on(text), Verdict::kRight) << text;
  for (const char* text : {" Lyon, not Paris", " New York"})
    EXPECT_EQ(verdict_on(text), Verdict::kWrong) << text;
  for (const char* text : {"", " Parisian", " big. Paris"})
    EXPECT_EQ(verdict_on(text), Verdict::kJunk) << text;
}

TEST(AnswerKey, ADeniedAnswerIsNoAnswer) {
  for (const char* text : {" Not located in Paris", "n't Paris", "n’t Paris", " no longer Paris",
                           " north of Paris", " bigger than Paris", " not Lyon"})
    EXPECT_EQ(verdict_on(text), Verdict::kJunk) << text;
}

TEST(AnswerKey, ADenialMayItselfBeTheAnswer) {
  const AnswerKey key{.right = {"no"}, .wrong = {"yes"}};
  EXPECT_EQ(key.judge(" No, it is not."), Verdict::kRight);
}

}  // namespace
}  // namespace seeit
