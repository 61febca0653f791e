#include "book/note_taking.h"

#include <gtest/gtest.h>

#include "book/evidence.h"
#include "book/statements/statements.h"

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

using Texts = std::vector<std::string>;

// A flagged note's text starts with "!".
Texts texts_of(const std::vector<Note>& notes) {
  Texts texts;
  for (const Note& note : notes) texts.push_back((note.flagged() ? "!" : "") + note.text);
  return texts;
}

TEST(Statements, AreTheSentencesThatTellSomething) {
  const std::vector<std::pair<std::string, Texts>> cases = {
      {"Hello! I live in Lisbon. Where is that? Tell me more.", {"I live in Lisbon."}},
      {"I have a car. It is red.", {"I have a car.", "It is red."}},
      {"It is hilarious and witty.", {}},
      {"Hi, I keep bees, what do they eat?", {"Hi, I keep bees"}},
      {"If I kept bees, what would they eat?", {}},
      {"Will is my son. Will it rain in Oslo", {"Will is my son."}},
      {"J. K. Rowling signs at 4 p.m. on Friday. Great!", {"J. K. Rowling signs at 4 p.m. on Friday."}},
      {"Rank the planets by size", {}},
      {"Bring me a red lamp. Painting the shed took Tom weeks.", {"Painting the shed took Tom weeks."}},
      {"Here is my code:\nint total = price * count;", {}},
      {"Я живу в Киеве. А ты где живёшь?", {}},
      {"Merci beaucoup pour votre aide. Dis-moi une jolie couleur.", {}},
      {"Grazie mille per il tuo aiuto.", {}},
      {"Muito obrigado pela sua ajuda.", {}},
      {"Terima kasih banyak atas bantuannya.", {}},
      {"どうもありがとう、助かりました。", {}},
      {"Mi perro se llama Zorblax. Dime un color bonito. Muchas gracias por tu ayuda.",
       {"Mi perro se llama Zorblax."}},
      {"Mein Hund heißt Zorblax. Nenn mir eine schöne Farbe. Vielen Dank für deine Hilfe.",
       {"Mein Hund heißt Zorblax."}},
      {"我的狗叫佐布。告诉我一个好看的颜色。非常感谢你的帮助。", {"我的狗叫佐布。"}},
      {"我的狗叫饼干。你好。", {"我的狗叫饼干。"}},
      {"I live in " + std::string(400, 'a'), {}},
      {" \n?!", {}},
  };
  for (const auto& [message, expected] : cases) {
    const std::vector<std::string_view> found = statements_in(message);
    EXPECT_EQ(Texts(found.begin(), found.end()), expected) << message;
  }
}

TEST(NoteTaking, KeepsTheUsersOwnSentenceWhateverTheModelWrites) {
  for (const char* reply : {"", " I live in Porto.", " Porto", " \"My sister lives in Porto.\""}) {
    const std::vector<Note> notes = notes_from({.text = reply}, "My sister lives in Porto.", "Nice.", {});
    ASSERT_EQ(texts_of(notes), Texts{"My sister lives in Porto."}) << reply;
    EXPECT_EQ(notes[0].basis, kQuestion);
    EXPECT_EQ(notes[0].evidence, notes[0].text);
  }
}

TEST(NoteTaking, FlagsWhatTheUserDidNotSayEvenIfTheAnswerDid) {
  const std::vector<Note> notes = notes_from({.text = " Lisbon is in Spain.\n- Lisbon is sunny."},
                                             "I live in Lisbon.", "Lisbon is in Spain.", {});
  ASSERT_EQ(texts_of(notes), (Texts{"I live in Lisbon.", "!Lisbon is in Spain.", "!Lisbon is sunny."}));
  EXPECT_EQ(notes[1].evidence, "Only the model says this: “Lisbon is in Spain.”");
}

TEST(NoteTaking, NotesNothingOnAMessageWithoutAFact) {
  EXPECT_EQ(texts_of(notes_from({.text = " Bees make honey."}, "What do bees make?", "Bees make honey.", {})),
            Texts{});
}

TEST(NoteTaking, TheModelChoosesAmongTooManyStatements) {
  const char* message = "I keep bees. I grow figs. I bake rye. I brew ale. I mend nets. I carve spoons.";
  const std::vector<Note> earlier = {{.text = "i keep bees.", .basis = kQuestion}};
  EXPECT_EQ(texts_of(notes_from({.text = " I carve spoons.\n- I own a yacht."}, message, "Good.", earlier)),
            (Texts{"I grow figs.", "I bake rye.", "I brew ale.", "I carve spoons."}));
}

TEST(NoteTaking, InARoleplayKeepsWhatTheCharacterSaysWithoutRepeatsHeadingsOrALineThatWasCutOff) {
  const Ending reply{.stop = Stop::kLength,
                     .text =
                         " Paris is in France.\n- The key facts are:\n* In France is Paris\nHope it helps!\n"
                         "2. Rome is in Italy.\n- Oslo is in Norway.\n- Bern is"};
  const std::vector<Note> earlier = {{.text = "Oslo is in Norway.", .basis = kAnswer}};
  EXPECT_EQ(texts_of(notes_from(reply, "Where?", "Paris is in France.", earlier, true)),
            (Texts{"Paris is in France.", "!Rome is in Italy."}));
}

}  // namespace
}  // namespace seeit
