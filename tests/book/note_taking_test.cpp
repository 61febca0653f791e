#include "book/note_taking.h"

#include <gtest/gtest.h>

#include "book/evidence.h"

namespace seeit {
namespace {

using enum Note::Basis;

struct Case {
  const char* question;
  const char* answer;
  const char* note;
  Note::Basis basis;
};

TEST(Evidence, SupportsOnlyWhatTheExchangeSays) {
  const std::vector<Case> cases = {
      {"My dog is called Biscuit.", "Nice name!", "The user's dog is named BISCUIT.", kQuestion},
      {"I have a dog. He is called Biscuit.", "Good.", "The dog is Biscuit", kQuestion},
      {"Hi, I'm Maria and I live in Lisbon.", "Hello.", "Maria lives in Lisbon.", kQuestion},
      {"What is the capital of France?", "Paris.", "The capital of France is Paris.", kAnswer},
      {"I don’t eat meat.", "Noted.", "The user does not eat meat.", kQuestion},
      {"Dr. Wu charges 3.50 an hour.", "Fine.", "Dr. Wu charges 3.50.", kQuestion},
      {"Я живу в Киеве.", "Хорошо.", "я живу в КИЕВЕ", kQuestion},
      {"我的狗叫饼干。", "好的。", "狗叫饼干", kQuestion},

      {"My dog is called Biscuit.", "Nice name!", "The dog is called Rex.", kNone},
      {"My dog is called Biscuit.", "Nice name!", "Biscuit is a brown dog.", kNone},
      {"The meeting is at 4.", "Good.", "The meeting is at 5.", kNone},
      {"It costs 3.50.", "Good.", "It costs 50.", kNone},
      {"I don't eat meat.", "Noted.", "The user eats meat.", kNone},
      {"I eat meat.", "Noted.", "The user never eats meat.", kNone},
      {"Is the moon made of cheese?", "That is a myth.", "The moon is made of cheese.", kNone},
      {"Is my dog called Rex?", "I don't know your dog.", "The dog is called Rex.", kNone},
      {"Ana plays chess. The sun is out. Tom plays golf.", "Good.", "Ana plays golf.", kNone},
      {"我的狗叫饼干。", "好的。", "猫叫饼干", kNone},
  };
  for (const Case& c : cases) {
    Note note{.text = c.note};
    Evidence(c.question, c.answer).weigh(note);
    EXPECT_EQ(note.basis, c.basis) << c.note << " / " << note.evidence;
  }
}

TEST(Evidence, QuotesItsSourceOrNamesWhatWasInvented) {
  const Evidence evidence("Hello. My dog is called Biscuit. Thanks!", "Good.");
  Note note{.text = "Biscuit is a dog."};
  evidence.weigh(note);
  EXPECT_EQ(note.evidence, "My dog is called Biscuit.");
  note.text = "Biscuit is a Labrador.";
  evidence.weigh(note);
  EXPECT_EQ(note.evidence, "The exchange never says “Labrador”.");
}

TEST(NoteTaking, LeavesOutRepeatsHeadingsChatterAndALineThatWasCutOff) {
  const Ending reply{.stop = Stop::kLength,
                     .text =
                         " Paris is in France.\n- The key facts are:\n* In France is Paris\nHope it helps!\n"
                         "2. Rome is in Italy.\n- Oslo is in Norway.\n- Bern is"};
  const std::vector<Note> earlier = {{.text = "Oslo is in Norway.", .basis = kAnswer}};
  std::vector<std::string> texts;
  for (const Note& note : notes_from(reply, "Where?", "Paris is in France.", earlier))
    texts.push_back(note.text);
  EXPECT_EQ(texts, (std::vector<std::string>{"Paris is in France.", "Rome is in Italy."}));
}

}  // namespace
}  // namespace seeit
