#include "store/conversation_file.h"

#include <gtest/gtest.h>

#include <random>

#include "support/files.h"

namespace seeit {
namespace {

// A client's chat whose window slides, so that no prompt begins as the one before it did.
TEST(ConversationFile, OneThatWouldBeTooLargeToImportIsPackedAndComesBackWhole) {
  constexpr std::size_t kWindow = 1 << 20;
  constexpr std::size_t kSlide = 1000;
  constexpr int kAnswers = kMaxTextFileBytes / kWindow + 1;
  std::mt19937 random(1);
  std::string chat(kWindow + kAnswers * kSlide, ' ');
  for (char& letter : chat) letter = static_cast<char>('a' + random() % 26);

  Conversation conversation{.title = "Sliding", .shown = 5};
  for (AnswerId id = 1; id <= kAnswers; ++id) conversation.answers[id] = {.id = id, .prompt_ids = {id}};
  const auto whole = [&](Answer answer) {
    answer.question.text = chat.substr(answer.id * kSlide, kWindow);
    answer.setup = std::make_shared<seeit::Setup>();
    return answer;
  };
  const std::vector<CarriedFile> files = {{"Zoë", "zoe.png", "{}", std::string("\x89PNG\0\xff", 6)}};
  const std::string text = write_conversation_file(conversation, whole, files);
  EXPECT_LT(text.size(), 4 * chat.size());

  const ConversationFile read = read_conversation_file(parse_json(text, ""), "");
  ASSERT_EQ(read.conversation.answers.size(), kAnswers);
  for (const auto& [id, answer] : read.conversation.answers)
    ASSERT_TRUE(answer.question.text == std::string_view(chat).substr(id * kSlide, kWindow)) << id;
  EXPECT_EQ(read.conversation.shown, 5);
  EXPECT_EQ(read.files.at(0).portrait, files[0].portrait);
}

}  // namespace
}  // namespace seeit
