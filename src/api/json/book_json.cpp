#include "api/json/book_json.h"

namespace seeit {
namespace {

Json part_json(const BookDescription::Part& part) {
  Json json = {{"kind", definition_of(part.kind).name}, {"text", part.text},       {"tokens", part.tokens},
               {"permanent", part.permanent},           {"dropped", part.dropped}, {"next", part.next}};
  if (part.message || part.insert) json["role"] = part.role;
  if (part.message) json["message"] = *part.message;
  if (const auto& insert = part.insert)
    json.update({{"label", insert->label}, {"depth", or_null(insert->depth)}, {"why", insert->why}});
  return json;
}

}  // namespace

Json to_json(const BookDescription& book) {
  Json parts = Json::array();
  for (const BookDescription::Part& part : book.parts) parts.push_back(part_json(part));
  Json json = {{"prompt", book.prompt.text},
               {"tokens", book.prompt.ids.size()},
               {"parts", std::move(parts)},
               {"context", book.context},
               {"answer_room", book.answer_room},
               {"free", book.free},
               {"dropped_messages", book.dropped_messages},
               {"dropped_tokens", book.dropped_tokens},
               {"notes", book.notes},
               {"notes_budget", book.notes_budget},
               {"merged", book.prompt.merged.empty() ? Json() : Json(book.prompt.merged)},
               {"problem", or_null(book.problem)}};
  if (!book.tokens) return json;
  Json texts = Json::array();
  Json kinds = Json::array();
  for (const BookDescription::Token& token : *book.tokens) {
    texts.push_back(token.text);
    kinds.push_back(definition_of(token.kind).name);
  }
  json["prompt_ids"] = book.prompt.ids;
  json["token_texts"] = std::move(texts);
  json["token_kinds"] = std::move(kinds);
  return json;
}

}  // namespace seeit
