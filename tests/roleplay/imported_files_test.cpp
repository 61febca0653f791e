#include "roleplay/imported_files.h"

#include <gtest/gtest.h>

#include "fixtures/tiny_model.h"
#include "store/database.h"

namespace seeit {
namespace {

// With every stored card spoilt, a list that read one again would report it as unreadable.
TEST(ImportedFiles, AListOfMoreCardsThanFitInMemoryReadsNoneOfThemTwice) {
  constexpr int kCards = 300;
  const TinyModel model;
  const ConversationStore store(model.folder() / "seeit.db");
  ImportedFiles files(store);
  for (int number = 0; number < kCards; ++number)
    files.import(dump({{"name", fmt::format("Card {}", number)}, {"description", "Calm."}}), "card.json");
  files.list(std::nullopt);

  open_database(store.database()).exec("UPDATE imports SET source = x'00'");
  const auto is_ours = [](const ListedFile& file) {
    const auto* card = std::get_if<CardFacts>(&file.facts);
    return card != nullptr && card->called.starts_with("Card ");
  };
  EXPECT_EQ(std::ranges::count_if(files.list(std::nullopt).files, is_ours), kCards);
}

}  // namespace
}  // namespace seeit
