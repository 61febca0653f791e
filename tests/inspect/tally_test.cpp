#include "inspect/tally.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

class Tallying : public testing::Test {
 protected:
  TallyState tally(const Dials& dials, const TallyPlan& plan) {
    const Moment moment{.prompt = random_tokens(3, 1), .token = std::make_shared<Token>()};
    Tally tally(*engine_, moment, wait_for([&] { return replayer_.replay(moment, dials); }, &loop_), plan, 1);
    finish_job(&loop_, [&] { return tally.run([] {}); });
    return tally.state();
  }

  // If luck has no part in choosing the rows, "everything else" has a binomial count.
  void expect_a_fair_rest(const Dials& dials, int tokens, std::uint32_t tallies) {
    double excess = 0;
    double variance = 0;
    for (std::uint32_t round = 0; round < tallies; ++round) {
      const TallyState state = tally(dials, {.samples = 200, .tokens = tokens, .seed = 200 * round});
      int counted = state.rest.count;
      for (const TallyRow& row : state.groups) counted += row.count;
      ASSERT_EQ(counted, 200);
      ASSERT_FALSE(state.groups.empty());
      ASSERT_FALSE(state.rest.examples.empty());
      excess += state.rest.count - 200 * state.rest.p;
      variance += 200 * state.rest.p * (1 - state.rest.p);
    }
    EXPECT_LT(std::abs(excess), 3.5 * std::sqrt(variance));
  }

  MainLoop loop_;
  TinyModel files_;
  std::unique_ptr<Engine> engine_ = files_.engine({.loop = &loop_});
  Replayer replayer_{*engine_};
};

TEST_F(Tallying, EverythingElseMeetsItsExpectedCountForOneToken) {
  expect_a_fair_rest({.temperature = 20}, 1, 30);
}

TEST_F(Tallying, EverythingElseMeetsItsExpectedCountForLongerSamples) {
  expect_a_fair_rest({.temperature = 1, .top_k = 10}, 2, 20);
}

TEST_F(Tallying, TheDiceDoNotChooseOneTokensRows) {
  const auto rows_with = [&](std::uint32_t seed) {
    std::set<TokenIds> rows;
    for (const TallyRow& row : tally({.temperature = 1, .xtc_probability = 0.5}, {.seed = seed}).groups)
      rows.insert(row.ids);
    return rows;
  };
  for (std::uint32_t seed = 1000; seed < 6000; seed += 1000) EXPECT_EQ(rows_with(seed), rows_with(0));
}

TEST_F(Tallying, EvenOneGreedySampleGetsARow) {
  const TallyState state = tally({}, {.samples = 1, .tokens = 3});
  ASSERT_EQ(state.groups.size(), 1U);
  EXPECT_EQ(state.groups[0].p, 1);
  EXPECT_EQ(state.rest.count, 0);
}

TEST_F(Tallying, SamplesThatAllDifferAreShownAsExamples) {
  const TallyState state = tally({.temperature = 20}, {.samples = 30, .tokens = 6});
  EXPECT_TRUE(state.groups.empty());
  EXPECT_EQ(state.rest.count, 30);
  EXPECT_EQ(state.rest.p, 1);
  EXPECT_EQ(state.rest.examples.size(), 20U);
}

}  // namespace
}  // namespace seeit
