// The grammar library's reading of a regular expression, against PCRE's.
#include <gtest/gtest.h>

#include <random>

#include "format/grammar.h"
#include "format/rules.h"
#include "text/regex.h"

namespace seeit {
namespace {

std::string random_pattern(std::mt19937& dice, int depth) {
  constexpr std::array kAtoms = {"a", "b", "[ab]", "[^a]", "1", "\\d", "."};
  constexpr std::array kRepeats = {"", "", "", "?", "*", "+", "{2}", "{1,2}", "{0,2}", "{1,}", "{2,}"};
  std::string pattern;
  for (int left = static_cast<int>(dice() % 2); left >= 0; --left) {
    if (depth == 0 || dice() % 2 == 0) {
      pattern += kAtoms.at(dice() % kAtoms.size());
    } else {
      pattern += "(" + random_pattern(dice, depth - 1);
      pattern += dice() % 2 == 0 ? ")" : "|" + random_pattern(dice, depth - 1) + ")";
    }
    pattern += kRepeats.at(dice() % kRepeats.size());
  }
  return pattern;
}

TEST(Patterns, AllowWhatPcreMatchesAndNothingElse) {
  std::vector<std::string> texts = {""};
  for (std::size_t index = 0; texts[index].size() < 4; ++index) {
    for (const char* letter : {"a", "b", "1"}) texts.push_back(texts[index] + letter);
  }
  const GrammarCompiler compiler({"", "a"}, {0});
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 dice(seed);
    const std::string pattern = "^" + random_pattern(dice, 2) + "$";
    const Regex reference("^<" + pattern.substr(1));
    const GrammarMatcher alone = compiler.compile(rules_for({.regex = pattern}, {}, nullptr));
    const GrammarMatcher in_schema =
        compiler.compile(rules_for({.schema = dump({{"pattern", pattern}})}, {}, nullptr));
    const auto allows = [](GrammarMatcher matcher, const std::string& text) {
      return matcher.accept_text(text) && matcher.is_complete();
    };
    for (const std::string& text : texts) {
      const bool expected = !reference.matches("<" + text).empty();
      ASSERT_EQ(allows(alone, text), expected) << pattern << " on " << text;
      ASSERT_EQ(allows(in_schema, dump(text)), expected) << "A schema's " << pattern << " on " << text;
    }
  }
}

}  // namespace
}  // namespace seeit
