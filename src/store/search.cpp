#include "store/search.h"

#include "store/query.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kBytesBefore = 40;
constexpr std::size_t kExcerptBytes = 140;

// Folding can change a text's length a little, so `at` is only near the match.
std::string around(std::string_view text, std::size_t at) {
  const std::size_t begin = at - std::min(at, kBytesBefore);
  const std::string_view rest = text.substr(whole_characters(text, begin).size());
  const std::string_view shown = whole_characters(rest, kExcerptBytes);
  return fmt::format("{}{}{}", begin > 0 ? "…" : "", shown, shown.size() < rest.size() ? "…" : "");
}

}  // namespace

Search::Search(const std::string& text) {
  require_utf8(text, "The search");
  folded_ = fold_case(trim(text));
}

bool Search::is_in(const std::string& text) const {
  return fold_case(text).find(folded_) != std::string::npos;
}

Json Search::first_match(const SQLite::Database& database, ConversationId id) const {
  if (folded_.empty()) return {};
  auto rows =
      query(database,
            "SELECT id, outline ->> 'question', (outline ->> 'prefill') || (outline ->> '$.ending.text')"
            " FROM answers WHERE conversation = ? ORDER BY id",
            id);
  while (rows.executeStep()) {
    for (const int column : {1, 2}) {
      const std::string text = rows.getColumn(column).getString();
      if (const std::size_t at = fold_case(text).find(folded_); at != std::string::npos)
        return {{"answer", rows.getColumn(0).getInt()}, {"text", around(text, at)}};
    }
  }
  return {};
}

}  // namespace seeit
