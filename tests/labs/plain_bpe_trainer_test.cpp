#include "labs/plain_bpe_trainer.h"

#include "fixtures/property.h"

namespace seeit {
namespace {

TEST(PlainBpeTrainer, EqualsTheTunedTrainer) {
  expect_property([] {
    std::string text;
    std::vector<Spelling> words(*rc::gen::inRange(0, 16));
    for (Spelling& word : words) {
      for (int letters = *rc::gen::inRange(1, 8); letters > 0; --letters)
        text += word.emplace_back(*rc::gen::element<std::string>("a", "a", "b", "é"));
      word.emplace_back("_");
      text += ' ';
    }
    const int rounds = *rc::gen::inRange(0, 25);
    RC_ASSERT(train_bpe(text, rounds, "").merges == plain_bpe_train(words, rounds));
  });
}

}  // namespace
}  // namespace seeit
