#include <gtest/gtest.h>

#include "engine/complete.h"
#include "fixtures/tiny_model.h"

namespace seeit {
namespace {

class BuiltinAbility : public testing::Test {
 protected:
  std::vector<float> scores_after(const TokenIds& tokens) {
    const Position from_ids_alone{tokens};
    return engine_->every_score()->scores_at({&from_ids_alone, 1});
  }

  TinyModel files_;
  std::unique_ptr<Engine> engine_ = files_.engine();
  TokenIds prompt_ = random_tokens(9, 1);
};

TEST_F(BuiltinAbility, AKeptPositionOnlySavesTime) {
  const std::vector<Token> text =
      engine_->text_scoring()->score_text(prompt_, {65, 66}, TextScoring::Urgency::kWatched);
  TokenIds longer = prompt_;
  longer.push_back(65);
  std::vector<float> expected = scores_after(prompt_);
  std::ranges::copy(scores_after(longer), std::back_inserter(expected));
  ASSERT_EQ(expected.size(), 2U * TinyModel::kVocabulary);
  ASSERT_TRUE(text.at(0).kept && text.at(1).kept);
  const std::vector<Position> positions = {{prompt_, text[0].kept}, {longer, text[1].kept}};
  EXPECT_EQ(engine_->every_score()->scores_at(positions), expected);
}

TEST_F(BuiltinAbility, TheLastLayersScoresAreTheModels) {
  LayerTrace& layers = *engine_->layer_trace();
  const std::vector<float> scores = layers.scores_by_layer(*layers.trace(prompt_));
  ASSERT_EQ(std::ssize(scores), engine_->info().layers * TinyModel::kVocabulary);
  EXPECT_EQ(std::vector(scores.end() - TinyModel::kVocabulary, scores.end()), scores_after(prompt_));
}

}  // namespace
}  // namespace seeit
