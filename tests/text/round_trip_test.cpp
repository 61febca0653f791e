#include "fixtures/property.h"
#include "text/builtin_vocabulary.h"

namespace seeit {
namespace {

TEST(RoundTrip, AnyTextComesBackFromItsTokens) {
  const std::vector<std::string> pieces = {"a",
                                           "the",
                                           " ",
                                           "  ",
                                           "\n",
                                           "\r\n",
                                           "'s",
                                           "42",
                                           "é",
                                           "न",
                                           "्",
                                           "வ",
                                           "م",
                                           "🚀",
                                           "\u200D",
                                           "<|endoftext|>",
                                           "\t",
                                           "\u00A0",
                                           std::string(1, '\0')};
  for (const char* name : {"gpt2", "o200k_base"}) {
    const Tokenizer tokenizer = load_builtin_vocabulary(name);
    expect_property([&] {
      std::string text;
      for (const auto& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
        text += piece;
      TextDecoder decoder;
      std::string decoded;
      for (const TokenId id : tokenizer.encode_plain(text)) {
        RC_ASSERT(!tokenizer.is_special(id));
        decoded += decoder.push(tokenizer.bytes(id));
      }
      RC_ASSERT(decoded == text);
    });
  }
}

TEST(RoundTrip, AnyBytesDecodeToValidTextHoweverTheyAreCut) {
  expect_property([](const std::vector<std::string>& tokens) {
    TextDecoder by_token;
    std::string bytes;
    std::string text;
    for (const std::string& token : tokens) {
      text += by_token.push(token);
      bytes += token;
    }
    require_utf8(text, "The decoded text");
    RC_ASSERT(text == TextDecoder().push(bytes));
  });
}

TEST(TextDecoder, ReplacesBadBytesAsTheUnicodeStandardRecommends) {
  EXPECT_EQ(TextDecoder().push("a\xF1\x80\x80\xE1\x80\xC2"
                               "b\x80"
                               "c\x80\xBF"
                               "d"),
            "a\uFFFD\uFFFD\uFFFDb\uFFFDc\uFFFD\uFFFDd");
}

}  // namespace
}  // namespace seeit
