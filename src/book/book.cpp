#include "book/book.h"

#include <algorithm>

#include "support/error.h"

namespace seeit {
namespace {

// A raw prompt is already templated: its special tokens count, and it may bring its own start token.
Prompt raw_prompt(std::string_view text, const Vocabulary& tokenizer) {
  Prompt prompt{std::string(text), tokenizer.encode(text)};
  const TokenIds start = tokenizer.start_tokens();
  if (std::ranges::mismatch(start, prompt.ids).in1 == start.end()) return prompt;
  prompt.ids.insert(prompt.ids.begin(), start.begin(), start.end());
  for (auto id = start.rbegin(); id != start.rend(); ++id) prompt.text.insert(0, tokenizer.bytes(*id));
  return prompt;
}

void require_text_alone(const Book& book) {
  const char* lacking = book.question.raw ? "a raw prompt" : "this base model";
  if (book.question.system)
    throw Error("A system prompt needs a chat template, and {} has none. Put it in the text itself.",
                lacking);
  for (const PartDefinition& part : part_table()) {
    if (book.setup[part.kind].text.empty()) continue;
    throw Error("The part \"{}\" needs a chat template, and {} has none. Put it in the text itself.",
                part.name, lacking);
  }
}

}  // namespace

std::vector<Piece> pieces_of(const Book& book, const ModelText& model) {
  using enum PartKind;
  const Piece message{.kind = kMessage, .role = "user", .text = book.question.text, .joins = true};
  if (!model.chats(book)) {
    require_text_alone(book);
    return {message};
  }

  if (!model.takes_prefill && !book.setup[kPrefill].text.empty())
    throw Error("This engine cannot go on from an assistant prefill. Empty that part of the book.");
  std::vector<Piece> pieces;
  const auto add = [&](PartKind kind, std::string_view role, bool joins) {
    const std::string& text = kind == kWhiteboard ? book.whiteboard : book.setup[kind].text;
    if (!text.empty()) pieces.push_back({.kind = kind, .role = role, .text = text, .joins = joins});
  };
  const auto add_movable = [&](bool late, std::string_view role) {
    for (const PartDefinition& part : part_table()) {
      if (part.movable && book.setup[part.kind].late == late) add(part.kind, role, true);
    }
  };
  if (book.question.system) pieces.push_back({kSystem, "system", *book.question.system, true});
  add_movable(false, "system");
  add(kGreeting, "assistant", false);
  for (int index = 0; const Message& earlier : book.history)
    pieces.push_back({.kind = kHistory, .role = earlier.role, .text = earlier.content, .message = index++});
  // Many templates take a system message only at the start, so the late parts go with the user's.
  add_movable(true, "user");
  pieces.push_back(message);
  add(kPostHistory, "user", true);
  add(kPrefill, "assistant", false);
  return pieces;
}

Chat chat_of(std::span<const Piece> pieces, const Window& window, bool thinking) {
  Chat chat{.thinking = thinking};
  bool open = false;
  for (const Piece& piece : pieces) {
    if (!piece.is_in(window)) continue;
    if (piece.kind == PartKind::kPrefill) {
      chat.prefill = piece.text;
    } else if (open && piece.joins && chat.messages.back().role == piece.role) {
      std::string& content = chat.messages.back().content;
      content.append(content.empty() ? "" : "\n\n").append(piece.text);
    } else {
      chat.messages.push_back({std::string(piece.role), std::string(piece.text)});
    }
    open = piece.joins;
  }
  return chat;
}

Prompt prompt_for(const Book& book, const Window& window, const ModelText& model) {
  const std::vector<Piece> pieces = pieces_of(book, model);
  if (!model.chats(book)) return raw_prompt(book.question.text, model.tokenizer);
  return model.chat_template->render(chat_of(pieces, window, book.question.thinking), model.tokenizer);
}

TokenIds negative_prompt_for(const Book& book, const Dials& dials, const ModelText& model) {
  if (!dials.guided()) return {};
  if (model.chats(book)) {
    Book negative = book;
    negative.question.system = dials.cfg_negative_prompt;
    negative.window.drop(PartKind::kSystem, false);
    return prompt_for(negative, negative.window, model).ids;
  }
  if (!dials.cfg_negative_prompt.empty()) return raw_prompt(dials.cfg_negative_prompt, model.tokenizer).ids;
  // As in transformers: with nothing to push away from, the second pass sees only the prompt's last token.
  const TokenIds prompt = prompt_for(book, book.window, model).ids;
  return prompt.empty() ? prompt : TokenIds{prompt.back()};
}

}  // namespace seeit
