#include "engine/loop_watch.h"

#include <gtest/gtest.h>

#include "text/builtin_vocabulary.h"

namespace seeit {
namespace {

const Tokenizer& gpt2() {
  static const Tokenizer tokenizer = load_builtin_vocabulary("gpt2");
  return tokenizer;
}

std::optional<Loop> first_loop(const std::string& text) {
  LoopWatch watch(5);
  for (const TokenId id : gpt2().encode(text)) {
    if (const auto loop = watch.add(gpt2().bytes(id))) return loop;
  }
  return std::nullopt;
}

// "{0}" in the pattern counts from 1.
std::string times(int count, const char* pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

TEST(LoopWatch, FindsWhereALoopBeginsAndComesRound) {
  const std::string round = " I am going to tell you all about the lighthouse.";  // 11 tokens.
  EXPECT_FALSE(first_loop("Hello there," + times(4, round.c_str())));
  const Loop loop = first_loop("Hello there," + times(9, round.c_str())).value_or(Loop());
  EXPECT_EQ(std::tuple(loop.begin, loop.again, loop.repeats), std::tuple(3, 14, 5));
}

TEST(LoopWatch, FindsEveryKindOfLoop) {
  for (const std::string& text : {times(80, " the"), times(30, "{0}. Drink plenty of water.\n"),
                                  times(40, "这是一个问题。"), times(3000, "!"),
                                  times(3,
                                        "The keeper climbed the stairs and lit the lamp, as he did every "
                                        "night. The ships passed, the wind "
                                        "rose, and he went down again to sleep.\n\n")}) {
    EXPECT_TRUE(first_loop(text)) << text.substr(0, 60);
  }
}

TEST(LoopWatch, LeavesListsTablesAndRefrainsAlone) {
  const char* chorus = "Row the boat and mind the tide,\nRow the boat to the other side.\n";
  std::string song;
  for (const char* verse : {"The gulls are up\n", "The nets are full\n", "The sun goes down\n",
                            "The lamps are lit\n", "The stars come out\n", "We're home at last\n"}) {
    song += verse + times(2, chorus);
  }
  for (const std::string& text :
       {times(300, "{0}\n"), times(300, "{0}.\n"), times(100, "- Chapter {0}: to be written\n"),
        times(100, "{0}. Step {0} of the plan\n"), times(50, "{0} bottles of water on the wall.\n"),
        "| a | b |\n" + times(120, "-") + "\n" + times(60, "| {0} | yes | no |\n"),
        times(40, "| yes | yes | no |\n"), times(20, "[0, 0, 0, 0, 0, 0, 0, 0],\n"), times(200, "─"), song,
        times(16, "na "), times(4, "And miles of road still lie ahead of me tonight,\n")}) {
    EXPECT_FALSE(first_loop(text)) << text.substr(0, 60);
  }
}

}  // namespace
}  // namespace seeit
