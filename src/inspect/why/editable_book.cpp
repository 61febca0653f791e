#include "inspect/why/editable_book.h"

#include <algorithm>

#include "format/tools.h"

namespace seeit {

std::string text_without(std::string_view text, ByteRange range) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const std::size_t gap_begin = text.substr(0, range.begin).find_last_not_of(kSpaces) + 1;
  const std::size_t gap_end = std::min(text.find_first_not_of(kSpaces, range.end), text.size());
  const std::string_view before = text.substr(gap_begin, range.begin - gap_begin);
  const std::string_view after = text.substr(range.end, gap_end - range.end);
  std::string_view kept = std::ranges::count(after, '\n') > std::ranges::count(before, '\n') ? after : before;
  if (gap_begin == 0) kept = before;
  if (gap_end == text.size()) kept = after;
  // Punctuation clings to its word, so "a cat." without "cat" is "a.", and "yes, no" without "," is "yes no".
  const auto is_mark = [&](std::size_t at) {
    return at < text.size() && std::ispunct(static_cast<unsigned char>(text[at])) != 0;
  };
  if (before.empty() != after.empty() && gap_begin > 0 && gap_end < text.size()) {
    const bool beside_a_mark = after.empty() ? is_mark(range.end) : is_mark(range.begin - 1);
    kept = beside_a_mark && !is_mark(range.begin) ? "" : after.empty() ? before : after;
  }
  return std::string(text.substr(0, gap_begin)).append(kept).append(text.substr(gap_end));
}

EditableBook::EditableBook(Subject subject, const ModelText& model)
    : subject_(std::move(subject)), model_(model), pieces_(pieces_of(subject_.book, model)) {
  std::erase_if(pieces_, [&](const Piece& piece) { return !piece.is_in(subject_.book.window); });
  take_tools_apart();
  for (const Piece& piece : pieces_) {
    parts_.push_back({.kind = definition_of(piece.kind).name,
                      .label = piece.insert != nullptr && !piece.insert->label.empty()
                                   ? piece.insert->label
                                   : std::string(definition_of(piece.kind).label),
                      .role = piece.role,
                      .text = std::string(piece.text),
                      .is_question = piece.kind == PartKind::kMessage,
                      .is_answer = piece.kind == PartKind::kPrefill});
  }
  if (!subject_.before.empty())
    parts_.push_back(
        {"answer", "The answer so far", "assistant", text_of(subject_.before, model.tokenizer), false, true});
}

void EditableBook::take_tools_apart() {
  auto place = std::ranges::find(pieces_, PartKind::kTools, &Piece::kind);
  if (place == pieces_.end()) return;
  tools_ = read_tools(place->text);
  place = pieces_.erase(place);
  for (const OrderedJson& tool : tools_) {
    const std::string name = tool["function"]["name"];
    const OrderedJson about = tool["function"].value("description", OrderedJson());
    const Insert& own = tool_texts_.emplace_back(
        Insert{.label = "The tool " + name,
               .text = about.is_string() && about != OrderedJson("") ? about.get<std::string>() : name});
    place = std::next(pieces_.insert(
        place, {.kind = PartKind::kTools, .role = "system", .text = own.text, .insert = &own}));
  }
}

// A tool is left out with the whole of its description.
std::string EditableBook::tools_with(std::span<const std::string_view> texts) const {
  OrderedJson kept;
  auto tool = tools_.begin();
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    if (pieces_[index].kind != PartKind::kTools) continue;
    OrderedJson own = *tool++;
    if (texts[index] != pieces_[index].text) own["function"]["description"] = texts[index];
    if (!trim(texts[index]).empty()) kept.push_back(std::move(own));
  }
  return kept.empty() ? "" : dump_ordered(kept);
}

// An empty message stays where the template would otherwise put a system prompt of its own, or miss a turn.
std::vector<Piece> EditableBook::pieces_with(std::span<const std::string_view> texts) const {
  std::vector<Piece> kept;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    Piece piece = pieces_[index];
    if (piece.kind == PartKind::kTools) continue;
    piece.text = texts[index];
    const std::size_t partner = piece.role == "user" ? index + 1 : index - 1;
    const bool in_an_exchange = piece.message >= 0 && partner < pieces_.size() &&
                                pieces_[partner].message >= 0 && !texts[partner].empty();
    const bool stays = piece.kind == PartKind::kMessage ||
                       (kept.empty() && index <= tool_texts_.size() && piece.role == "system") ||
                       in_an_exchange || piece.role == "tool" || !piece.calls.empty();
    if (!piece.text.empty() || stays) kept.push_back(piece);
  }
  return kept;
}

TokenIds EditableBook::tokens_with(std::span<const std::string_view> texts) const {
  const auto book_texts = texts.first(pieces_.size());
  const Question& question = subject_.book.question;
  TokenIds ids = subject_.prompt;
  if (!std::ranges::equal(book_texts, pieces_, {}, {}, &Piece::text)) {
    Chat chat = chat_of(pieces_with(texts), subject_.book.window, question.thinking);
    chat.tools = tools_with(texts);
    ids = model_.chats(subject_.book)
              ? model_.chat_template->render(chat, model_.tokenizer).ids
              : prompt_for({.question = {.text = std::string(texts[0]), .raw = true}}, {}, model_).ids;
  }
  if (subject_.before.empty()) return ids;
  // The model's own tokens need not be those that the tokenizer would choose, so they stay unless edited.
  const TokenIds start =
      texts.back() == parts_.back().text ? subject_.before : model_.tokenizer.encode(texts.back());
  ids.insert(ids.end(), start.begin(), start.end());
  return ids;
}

}  // namespace seeit
