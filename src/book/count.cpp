#include "book/count.h"

#include "book/spans.h"

namespace seeit {
namespace {

BookDescription::Part describe_part(const CountedPart& part, const Fit& fit) {
  const bool dropped = !part.is_in(fit.book.window);
  const bool permanent = fit.book.setup[part.kind].permanent;
  BookDescription::Part described{.kind = part.kind,
                                  .role = std::string(part.role),
                                  .text = std::string(part.text),
                                  .tokens = part.tokens,
                                  .permanent = permanent,
                                  .dropped = dropped,
                                  .next = !dropped && !permanent && fit.next && !part.is_in(*fit.next)};
  if (part.message >= 0) described.message = part.message;
  if (const Insert* insert = part.insert) described.insert = {insert->label, insert->depth, insert->why};
  return described;
}

// The tools get all the template's own tokens in the stretch that changes without them.
void count_tools(Count& count, const Fit& fit, const ModelText& model) {
  const auto tools = std::ranges::find(count.parts, PartKind::kTools, &CountedPart::kind);
  if (tools == count.parts.end()) return;
  Window window = fit.book.window;
  window.drop(PartKind::kTools);
  const TokenIds& with = fit.prompt.ids;
  const TokenIds without = prompt_for(fit.book, window, model).ids;
  const auto begin = std::ranges::mismatch(with, without).in1;
  const auto end = std::mismatch(with.rbegin(), with.rend(), without.rbegin(), without.rend()).first.base();
  for (auto token = begin; token < end; ++token) {
    PartKind& kind = count.token_kinds[token - with.begin()];
    if (kind != PartKind::kTemplate) continue;
    kind = PartKind::kTools;
    ++tools->tokens;
    --count.parts.back().tokens;
  }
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
  count_tools(count, fit, model);
  return count;
}

BookDescription describe_book(const Fit& fit, BookDetail detail, const TokenCounter& counter) {
  const Count count = count_book(fit, counter);
  BookDescription book{.prompt = fit.prompt,
                       .context = fit.context,
                       .answer_room = fit.answer_room,
                       .free = fit.free(),
                       .dropped_messages = fit.book.window.dropped_messages,
                       .notes = fit.notes,
                       .notes_budget = fit.notes_budget,
                       .problem = fit.problem};
  for (const CountedPart& part : count.parts) {
    const bool gone = part.kind == PartKind::kHistory && !part.is_in(fit.book.window);
    if (gone) book.dropped_tokens += part.tokens;
    if (!gone || detail.dropped_messages) book.parts.push_back(describe_part(part, fit));
  }
  if (!detail.tokens) return book;
  std::vector<BookDescription::Token>& tokens = book.tokens.emplace();
  for (std::size_t at = 0; at < fit.prompt.ids.size(); ++at)
    tokens.push_back({counter.model().tokenizer.label(fit.prompt.ids[at]), count.token_kinds.at(at)});
  return book;
}

}  // namespace seeit
