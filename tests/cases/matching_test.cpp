#include <gtest/gtest.h>

#include "cases/run_cases.h"

namespace seeit {
namespace {

TEST(Cases, AnAccentMatchesHoweverItWasSaved) {
  const TestCase one{.text = "Who?", .expected = "Zoe\u0308"};
  EXPECT_EQ(passes({.text = "Zo\u00EB"}, one, CaseMatch::kEqual), true);
  EXPECT_EQ(passes({.text = "It is Zo\u00EB."}, one, CaseMatch::kContains), true);
  EXPECT_EQ(passes({.text = "It is Zoe."}, one, CaseMatch::kContains), false);
}

}  // namespace
}  // namespace seeit
