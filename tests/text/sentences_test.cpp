#include "text/sentences.h"

#include <gtest/gtest.h>

#include <string>

namespace seeit {
namespace {

TEST(Sentences, EndWhereAReaderEndsThem) {
  // A bar stands before each sentence but the first.
  for (const std::string marked :
       {"Ask Dr. Vane. |She knows.", "Mrs. Wu met J. K. Rowling. |So did I. |Then we left.",
        "See No. 5. |Say no. |Go.", "1. Boil the water.\n|2. Add rice.", "Steps: 1. Boil it. |2. Eat it.",
        "It costs 12. |Pay now.", "The bakery has a cat that\nsleeps all day. |It is grey.",
        "Its cat is called\nMarzipan.",
        "Every morning at six the baker opens the shop on the corner of Baker\nStreet.",
        "apples\n|pears\n|plums", "Name: Ann\n|Age: 30", "A title\n\n|and a text",
        "Buy these things for me\n|- milk\n|- eggs", "你好。|再见。"}) {
    std::string text = marked;
    std::erase(text, '|');
    std::string found = text;
    const std::vector<ByteRange> sentences = find_sentences(text);
    for (std::size_t index = sentences.size(); index-- > 1;) found.insert(sentences[index].begin, "|");
    EXPECT_EQ(found, marked);
  }
}

}  // namespace
}  // namespace seeit
