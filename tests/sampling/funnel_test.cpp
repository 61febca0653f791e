#include "sampling/funnel.h"

#include <cmath>
#include <numeric>

#include "fixtures/property.h"
#include "sampling/dial_table.h"
#include "sampling/dials_json.h"
#include "sampling/order.h"

namespace seeit {
namespace {

std::vector<float> scores_for(std::vector<float> odds) {
  for (float& p : odds) p = std::log(p);
  return odds;
}

TokenIds survivors(const std::vector<float>& scores, const Dials& dials) {
  const Funnel funnel = run_funnel({.scores = scores, .dials = dials});
  TokenIds ids(funnel.survivors.size());
  for (int index = 0; index < funnel.survivors.size(); ++index) ids[index] = funnel.survivors.id(index);
  return ids;
}

// Any dials that validation lets through, leaning to the ends of each range.
Dials any_dials(int vocabulary) {
  Json json = {{"order", (*rc::gen::elementOf(std::vector(all_orders().begin(), all_orders().end()))).name}};
  for (const DialDefinition& dial : dial_table()) {
    if (dial.slider.step == 0 || dial.name == "logit_bias") continue;
    if (dial.name != "temperature" && *rc::gen::resize(100, rc::gen::inRange(0, 4)) != 0) continue;
    const double tiny = dial.slider.step == 1 ? 1 : 1e-300;
    const double least = dial.limits.above_min ? tiny : dial.limits.min;
    json[dial.name] = *rc::gen::element(least, std::max(least, tiny), dial.slider.min,
                                        dial.slider.min + dial.slider.step, dial.slider.max, dial.limits.max);
  }
  const auto id = rc::gen::inRange(1, vocabulary);  // Token 0 is never banned.
  json["banned_tokens"] = *rc::gen::container<TokenIds>(id);
  json["logit_bias"][std::to_string(*id)] = *rc::gen::element(-1e6, 0.0, 3.0, 1e6);
  Dials dials = read_dials(json);
  if (*rc::gen::arbitrary<bool>()) {
    dials.samplers.assign(order_of(dials).stages.begin(), order_of(dials).stages.end());
    std::ranges::rotate(dials.samplers,
                        dials.samplers.begin() + *rc::gen::resize(100, rc::gen::inRange(0, 14)));
  }
  return dials;
}

TEST(Funnel, AnyDialsLeaveSoundOdds) {
  const auto score = rc::gen::oneOf(
      rc::gen::element(-1e30F, -100.0F, 0.0F, -0.0F, 1e-30F, 1e30F),
      rc::gen::map(rc::gen::inRange(-40, 40), [](int n) { return static_cast<float>(n) / 4; }));
  for (int round = 0; round < 10; ++round) {
    expect_property([&] {
      const int size = 2 + round * round;
      const auto scores = *rc::gen::container<std::vector<float>>(size, score);
      const auto negative = *rc::gen::container<std::vector<float>>(size, score);
      const auto history = *rc::gen::container<TokenIds>(rc::gen::inRange(0, 2));
      const Dials dials = any_dials(size);
      const double roll = *rc::gen::element(0.0, 0.37, std::nextafter(1.0, 0.0));
      const FunnelInput input{.scores = scores,
                              .dials = dials,
                              .history = history,
                              .negative_scores = negative,
                              .rolls = {roll, roll}};
      const Funnel funnel = run_funnel(input);

      double total = 0;
      for (TokenId id = 0; id < size; ++id) total += funnel.p(id);
      RC_ASSERT(std::abs(total - 1) < 1e-6);
      RC_ASSERT(funnel.p(funnel.pick) > 0);
      for (const TokenId id : dials.banned_tokens) RC_ASSERT(funnel.p(id) == 0);
      RC_ASSERT(std::ranges::is_sorted(funnel.stages, std::greater{}, &StageReport::kept));
      RC_ASSERT(funnel.stages.back().kept >= 1);
      RC_ASSERT(std::isfinite(state_after(input, funnel, funnel.pick).mirostat_mu.value_or(0)));
    });
  }
}

TEST(Funnel, TiesGoToTheLowerId) {
  expect_property([] {
    const auto levels =
        *rc::gen::nonEmpty(rc::gen::scale(10, rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4))));
    const std::vector<float> scores(levels.begin(), levels.end());
    TokenIds ranking(scores.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater{}, [&](TokenId id) { return scores[id]; });
    const int k = *rc::gen::inRange(1, 30);
    RC_ASSERT(survivors(scores, {.temperature = 1, .top_k = k}).size() ==
              std::min<std::size_t>(k, scores.size()));
    for (const Dials& dials :
         {Dials{}, Dials{.temperature = 1, .top_k = k}, Dials{.temperature = 1, .top_p = 0.4}}) {
      const TokenIds kept = survivors(scores, dials);
      RC_ASSERT(std::is_permutation(kept.begin(), kept.end(), ranking.begin()));
    }
  });
}

TEST(Funnel, DrawsFitTheOdds) {
  constexpr int kDraws = 40'000;
  const std::vector<float> scores = scores_for({0.05F, 0.5F, 0.02F, 0.3F, 0.13F});
  // Half of the time, XTC takes out the 50% token.
  const Dials dials{.temperature = 1, .xtc_probability = 0.5, .xtc_threshold = 0.2};
  const std::vector<double> odds = {0.075, 0.25, 0.03, 0.45, 0.195};
  for (const bool across_seeds : {true, false}) {
    std::vector<int> counts(scores.size());
    for (int draw = 0; draw < kDraws; ++draw) {
      ++counts[run_funnel({.scores = scores,
                           .dials = dials,
                           .rolls = across_seeds ? rolls_for(draw, 3) : rolls_for(3, draw)})
                   .pick];
    }
    const FunnelInput input{.scores = scores, .dials = dials, .rolls = {.xtc = across_seeds ? 0.1 : 0.9}};
    const Funnel funnel = run_funnel(input);
    double chi_square = 0;
    for (TokenId id = 0; id < 5; ++id) {
      chi_square += std::pow(counts[id] - kDraws * odds[id], 2) / (kDraws * odds[id]);
      EXPECT_NEAR(ExpectedOdds(input, funnel).p(id), odds[id], 1e-6);
    }
    EXPECT_LT(chi_square, 18.47);  // The 99.9th percentile for four degrees of freedom.
  }
}

TEST(Funnel, GivesTheWorkedFigures) {
  const std::vector<float> scores = scores_for({0.62F, 0.30F, 0.05F, 0.02F, 0.01F});
  EXPECT_EQ(survivors(scores, {.temperature = 1, .top_k = 3}).size(), 3U);
  EXPECT_EQ(survivors(scores, {.temperature = 1, .top_p = 0.9}).size(), 2U);
  EXPECT_EQ(survivors(scores, {.temperature = 1, .top_p = 0.92}).size(), 2U);
  EXPECT_EQ(survivors(scores, {.temperature = 1, .top_p = 0.5}).size(), 1U);
  EXPECT_EQ(survivors(scores, {.temperature = 2, .top_p = 0.9}).size(), 2U);
  EXPECT_EQ(survivors(scores, {.temperature = 2, .top_p = 0.9, .order = "transformers"}).size(), 4U);
  EXPECT_EQ(survivors(scores, {.temperature = 2, .top_p = 0.9, .samplers = {"temperature", "top_p"}}).size(),
            4U);
}

TEST(Funnel, TemperatureZeroSkipsTheCutsButNotThePenalties) {
  const std::vector<float> scores = scores_for({0.4F, 0.35F, 0.25F});
  EXPECT_EQ(survivors(scores, {.typical_p = 0.01, .xtc_probability = 1}), TokenIds{0});
  const Dials dials{.presence_penalty = 1, .samplers = {"temperature", "penalties"}};
  EXPECT_EQ(run_funnel({.scores = scores, .dials = dials, .history = TokenIds{0}}).pick, 1);
}

TEST(Funnel, DrySurvivesAVeryLongRepeat) {
  const TokenIds history(300'000, 0);
  const Dials dials{.temperature = 1, .dry_multiplier = 0.8};
  const Funnel funnel = run_funnel({.scores = scores_for({0.9F, 0.1F}), .dials = dials, .history = history});
  EXPECT_EQ(funnel.p(1), 1);
  EXPECT_EQ(funnel.stages[0].charges.at(0).count, 299'999);
}

TEST(Funnel, BanningEverythingIsAnError) {
  EXPECT_THROW(survivors({1, -INFINITY}, {.banned_tokens = {0}}), Error);
  EXPECT_THROW(survivors({1, NAN}, {}), Error);
}

}  // namespace
}  // namespace seeit
