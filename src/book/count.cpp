#include "book/count.h"

#include "book/spans.h"

namespace seeit {
namespace {

Json part_json(const CountedPart& part, const Fit& fit) {
  const bool dropped = !part.is_in(fit.book.window);
  Json json = {
      {"kind", definition_of(part.kind).name},
      {"text", part.text},
      {"tokens", part.tokens},
      {"permanent", fit.book.setup[part.kind].permanent},
      {"dropped", dropped},
      {"next", !dropped && fit.next && !part.is_in(*fit.next) && !fit.book.setup[part.kind].permanent}};
  if (part.message >= 0) json.update({{"role", part.role}, {"message", part.message}});
  if (const Insert* insert = part.insert)
    json.update({{"role", part.role},
                 {"label", insert->label},
                 {"depth", or_null(insert->depth)},
                 {"why", insert->why}});
  return json;
}

}  // namespace

Count count_book(const Fit& fit, const TokenCounter& counter) {
  const ModelText& model = counter.model();
  Count count;
  std::vector<Piece> kept;
  std::vector<std::size_t> places;
  for (const Piece& piece : pieces_of(fit.book, model)) {
    const bool is_in = piece.is_in(fit.book.window);
    if (is_in) {
      kept.push_back(piece);
      places.push_back(count.parts.size());
    }
    count.parts.push_back({piece, is_in ? 0
                                  : piece.message >= 0 || piece.kind == PartKind::kLore
                                      ? counter.count_roughly(piece.text)
                                      : counter.count(piece.text)});
  }
  places.push_back(count.parts.size());
  count.parts.push_back({{.kind = PartKind::kTemplate}});

  const std::size_t end = fit.prompt.text.size();
  const std::vector<ByteRange> spans =
      model.chats(fit.book) ? find_spans(kept, fit.book.question.thinking, fit.prompt.text, model)
                            : std::vector<ByteRange>{{end - fit.book.question.text.size(), end}};
  for (const std::size_t span : span_of_each_token(fit.prompt, spans, model.tokenizer)) {
    CountedPart& part = count.parts[places[span]];
    ++part.tokens;
    count.token_kinds.push_back(part.kind);
  }
  return count;
}

Json describe_book(const Fit& fit, BookDetail detail, const TokenCounter& counter) {
  const Count count = count_book(fit, counter);
  Json parts = Json::array();
  std::int64_t dropped_tokens = 0;
  for (const CountedPart& part : count.parts) {
    const bool gone = part.kind == PartKind::kHistory && !part.is_in(fit.book.window);
    if (gone) dropped_tokens += part.tokens;
    if (!gone || detail.dropped_messages) parts.push_back(part_json(part, fit));
  }
  Json json = {{"prompt", fit.prompt.text},
               {"tokens", fit.prompt.ids.size()},
               {"parts", std::move(parts)},
               {"context", fit.context},
               {"answer_room", fit.answer_room},
               {"free", fit.free()},
               {"dropped_messages", fit.book.window.dropped_messages},
               {"dropped_tokens", dropped_tokens},
               {"notes", fit.notes},
               {"notes_budget", fit.notes_budget},
               {"merged", fit.prompt.merged.empty() ? Json() : Json(fit.prompt.merged)},
               {"problem", or_null(fit.problem)}};
  if (!detail.tokens) return json;
  json["prompt_ids"] = fit.prompt.ids;
  Json& texts = json["token_texts"] = Json::array();
  Json& kinds = json["token_kinds"] = Json::array();
  for (const TokenId id : fit.prompt.ids) texts.push_back(counter.model().tokenizer.label(id));
  for (const PartKind kind : count.token_kinds) kinds.push_back(definition_of(kind).name);
  return json;
}

}  // namespace seeit
