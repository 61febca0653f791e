#include "store/search.h"

#include "conversation/public_answer.h"
#include "conversation/record.h"
#include "store/packing.h"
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

Search::Search(const std::string& text, NameOfFile name_of_file) : name_of_file_(std::move(name_of_file)) {
  require_utf8(text, "The search");
  folded_ = fold_case(trim(text));
}

bool Search::is_in(const std::string& text) const {
  return fold_case(text).find(folded_) != std::string::npos;
}

std::optional<Match> Search::match_in(AnswerId answer, const std::string& text) const {
  const std::size_t at = fold_case(text).find(folded_);
  return at == std::string::npos ? std::nullopt : std::optional(Match{answer, around(text, at)});
}

// The greeting and the character are in no message of the chat, but in the book of its first answer.
std::optional<Match> Search::match_in_opening(const SQLite::Database& database, ConversationId id,
                                              AnswerId first) const {
  auto row = query(database, "SELECT record FROM prompts WHERE conversation = ? AND answer = ?", id, first);
  if (!row.executeStep()) return std::nullopt;
  Answer answer;
  read_sent(unpack(row.getColumn(0).getString()), answer);
  if (auto match = match_in(first, greeting_in(answer))) return match;
  const std::optional<Play>& play = answer.setup->play;
  return play && play->character ? match_in(first, name_of_file_(*play->character).value_or(""))
                                 : std::nullopt;
}

// The rows come newest first, so each answer of the shown path comes before its parent. Experiments are left
// out, but not the texts that a base model wrote beside a chat.
std::optional<Match> Search::best_match(const SQLite::Database& database, ConversationId id) const {
  if (folded_.empty()) return std::nullopt;
  auto rows =
      query(database,
            "SELECT id, outline ->> 'question', (outline ->> 'prefill') || (outline ->> "
            "'$.ending.text'), outline ->> '$.origin.name', outline ->> 'parent', (SELECT shown FROM "
            "conversations WHERE id = ?1) FROM answers WHERE conversation = ?1 AND (outline ->> "
            "'aside' IS NULL OR (outline ->> '$.aside.kind' = 'prompt' AND (outline ->> 'raw' OR outline "
            "->> 'base_model'))) ORDER BY id DESC",
            id);
  std::optional<AnswerId> next_on_path;
  std::optional<Match> on_path;
  std::optional<Match> elsewhere;
  while (rows.executeStep()) {
    const AnswerId answer = rows.getColumn(0).getInt();
    if (!next_on_path) next_on_path = rows.isColumnNull(5) ? answer : rows.getColumn(5).getInt();
    const bool is_shown = next_on_path == answer;
    if (is_shown && !rows.isColumnNull(4)) next_on_path = rows.getColumn(4).getInt();
    for (const int column : {3, 2, 1}) {
      if (auto match = match_in(answer, rows.getColumn(column).getString()))
        (is_shown ? on_path : elsewhere) = std::move(match);
    }
  }
  if (on_path || !next_on_path) return on_path;
  const std::optional<Match> opening = match_in_opening(database, id, *next_on_path);
  return opening ? opening : elsewhere;
}

}  // namespace seeit
