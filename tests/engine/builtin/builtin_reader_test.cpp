#include <gtest/gtest.h>

#include "engine/complete.h"
#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

class BuiltinReader : public testing::Test {
 protected:
  Readout read_now(const Reading& reading) {
    return wait_for([&] { return read(*engine_, reading); });
  }
  std::vector<float> scores_after(const TokenIds& tokens) {
    return read_now({.prompt = tokens, .scores = kEveryScore}).scores.at(0).of_token;
  }

  TinyModel files_;
  std::unique_ptr<Engine> engine_ = files_.engine();
  TokenIds prompt_ = random_tokens(9, 1);
};

TEST_F(BuiltinReader, AKeptPositionOnlySavesTime) {
  const std::vector<Token> text = read_now({.prompt = prompt_, .given = {65, 66}, .odds = true}).tokens;
  ASSERT_TRUE(text.at(0).kept && text.at(1).kept);
  const Readout readout = read_now(
      {.prompt = prompt_, .given = {65, 66}, .scores = kEveryScore, .kept = {text[0].kept, text[1].kept}});
  TokenIds longer = prompt_;
  longer.push_back(65);
  ASSERT_EQ(readout.scores.size(), 2U);
  EXPECT_EQ(readout.scores[0].of_token, scores_after(prompt_));
  EXPECT_EQ(readout.scores[1].of_token, scores_after(longer));
}

TEST_F(BuiltinReader, TheLastLayersScoresAreTheModels) {
  const Readout readout = read_now({.prompt = prompt_, .scores = kEveryScore, .layers = true});
  ASSERT_EQ(std::ssize(readout.scores), engine_->info().layers);
  EXPECT_EQ(readout.scores.back().of_token, scores_after(prompt_));
}

}  // namespace
}  // namespace seeit
