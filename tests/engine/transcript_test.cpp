#include "engine/transcript.h"

#include <gtest/gtest.h>

#include "engine/breaker_cache.h"

namespace seeit {
namespace {

enum : std::int8_t {
  kHello,
  kWorld,
  kBlankLine,
  kEuroStart,
  kEuroEnd,
  kColonStar,
  kStar,
  kOpen,
  kClose,
  kEnd,
  kPadding
};

Tokenizer vocabulary() {
  return {Bpe({"Hello", " world", "\n\n", "\xE2\x82", "\xAC!", ":*", "*"}),
          {.added = {{"<think>", kOpen}, {"</think>", kClose}, {"<end>", kEnd, true}}}};
}

std::vector<Token> write(Transcript& transcript, const TokenIds& ids) {
  std::vector<Token> tokens(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    tokens[i].id = ids[i];
    transcript.add(tokens[i]);
  }
  return tokens;
}

TEST(Transcript, HoldsACharacterUntilItIsWhole) {
  const Tokenizer tokenizer = vocabulary();
  Transcript transcript(tokenizer, {}, {kEnd});
  const auto tokens = write(transcript, {kEuroStart, kEuroEnd, kPadding, kEnd});
  EXPECT_TRUE(tokens[0].unfinished);
  EXPECT_EQ(tokens[0].text, "");
  EXPECT_EQ(tokens[1].text, "€!");
  EXPECT_EQ(transcript.text(), "€!");
  EXPECT_EQ(tokenizer.label(kEuroStart), "‹E2›‹82›");
  EXPECT_EQ(tokenizer.label(kPadding), "‹padding 10›");
}

TEST(Transcript, SetsReasoningApart) {
  const Tokenizer tokenizer = vocabulary();
  Transcript transcript(tokenizer, {}, {kEnd});
  const auto tokens = write(transcript, {kOpen, kWorld, kClose, kBlankLine, kHello, kBlankLine, kOpen});
  EXPECT_EQ(tokens[1].part, Token::Part::kReasoning);
  EXPECT_EQ(transcript.reasoning(), " world");
  EXPECT_EQ(transcript.text(), "Hello\n\n<think>");
}

TEST(Transcript, KnowsGemmasAndMistralsMarks) {
  const Tokenizer tokenizer(
      Bpe({"thought", "\n", "Hm", "Yes"}),
      {.added = {
           {"<|channel>", 4, true}, {"<channel|>", 5, true}, {"[THINK]", 6, true}, {"[/THINK]", 7, true}}});
  for (const auto& [opening, closing] : {std::pair<TokenIds, TokenId>{{4, 0, 1}, 5}, {{6}, 7}}) {
    Transcript transcript(tokenizer, {}, {});
    write(transcript, opening);
    write(transcript, {2, 1, 0});
    EXPECT_EQ(transcript.closing_due(3), closing);
    write(transcript, {closing, 3});
    EXPECT_EQ(transcript.reasoning(), "Hm\nthought");
    EXPECT_EQ(transcript.text(), "Yes");
  }
}

TEST(Transcript, KnowsWhenThePromptOpenedTheReasoning) {
  const Tokenizer tokenizer = vocabulary();
  Transcript opened(tokenizer, TokenIds{kHello, kOpen, kBlankLine}, {kEnd});
  Transcript closed(tokenizer, TokenIds{kOpen, kBlankLine, kClose, kBlankLine}, {kEnd});
  write(opened, {kWorld, kClose, kHello});
  write(closed, {kWorld});
  EXPECT_EQ(opened.text(), "Hello");
  EXPECT_EQ(closed.text(), " world");
}

TEST(Transcript, FindsTheEarliestStopStringAcrossAndInsideTokens) {
  const Tokenizer tokenizer = vocabulary();
  Transcript transcript(tokenizer, {}, {kEnd});
  const std::vector<std::string> stops = {"rl", "lo wo"};
  write(transcript, {kHello});
  EXPECT_EQ(transcript.cut_at_stop_string(stops), std::nullopt);
  write(transcript, {kWorld});
  EXPECT_EQ(transcript.cut_at_stop_string(stops), "lo wo");
  EXPECT_EQ(transcript.text(), "Hel");
}

TEST(BreakerCache, FindsTokensThatHoldOrBeginABreaker) {
  const Tokenizer tokenizer = vocabulary();
  BreakerCache cache;
  EXPECT_EQ(*cache.get({.dry_multiplier = 1}, tokenizer),
            (Breakers{{kBlankLine, {}}, {kColonStar, {}}, {kColonStar, {}}, {kStar, {}}}));
  EXPECT_EQ(*cache.get({.dry_multiplier = 1, .dry_sequence_breakers = {"ld*"}}, tokenizer),
            (Breakers{{kWorld, {kStar}}}));
}

}  // namespace
}  // namespace seeit
