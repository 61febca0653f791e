#include "book/book.h"

#include <algorithm>
#include <map>

#include "format/tools.h"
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
  if (book.setup.play) throw Error("A character needs a chat template, and {} has none.", lacking);
  for (const PartDefinition& part : part_table()) {
    if (book.setup[part.kind].text.empty()) continue;
    throw Error("The part \"{}\" needs a chat template, and {} has none. Put it in the text itself.",
                part.name, lacking);
  }
}

Piece piece_for(const Insert& insert, bool joins) {
  return {.kind = insert.kind,
          .role = insert.role,
          .text = insert.text,
          .joins = joins,
          .insert = &insert,
          .calls = insert.calls};
}

// What the user sends after a call is its result.
std::string_view role_after(const std::vector<Message>& history, std::size_t count, std::string_view role) {
  return role == "user" && count > 0 && !history[count - 1].calls.empty() ? "tool" : role;
}

Piece piece_of_history(const std::vector<Message>& history, int index) {
  return {.kind = PartKind::kHistory,
          .role = role_after(history, index, history[index].role),
          .text = history[index].content,
          .message = index,
          .calls = history[index].calls};
}

Piece new_message_in(const Book& book) {
  return {.kind = PartKind::kMessage,
          .role = role_after(book.history, book.history.size(), "user"),
          .text = book.question.text,
          .joins = true};
}

// A roleplay's book has its opening inserts and then the chat. An insert with a depth stands that many
// messages from the chat's end.
std::vector<Piece> pieces_of_play(const Book& book) {
  using enum PartKind;
  std::vector<Piece> pieces;
  std::vector<Piece> chat;
  std::multimap<int, Piece, std::greater<>> by_depth;
  for (const Insert& insert : book.setup.inserts) {
    if (insert.depth) {
      by_depth.emplace(*insert.depth, piece_for(insert, true));
    } else {
      (insert.kind == kGreeting ? chat : pieces).push_back(piece_for(insert, insert.kind != kGreeting));
    }
  }
  for (int index = -1; const Message& earlier : book.history) {
    if (++index; !earlier.content.empty() || !earlier.calls.empty())
      chat.push_back(piece_of_history(book.history, index));
  }
  if (!book.question.text.empty()) chat.push_back(new_message_in(book));
  if (!book.whiteboard.empty()) {
    const bool late = book.setup[kWhiteboard].late;
    const Piece notes{
        .kind = kWhiteboard, .role = late ? "user" : "system", .text = book.whiteboard, .joins = true};
    late ? void(by_depth.emplace(book.question.text.empty() ? 0 : 1, notes)) : pieces.push_back(notes);
  }

  auto deep = by_depth.begin();
  for (std::size_t at = 0; at <= chat.size(); ++at) {
    for (; deep != by_depth.end() && std::cmp_greater_equal(deep->first, chat.size() - at); ++deep)
      pieces.push_back(deep->second);
    if (at < chat.size()) pieces.push_back(chat[at]);
  }
  return pieces;
}

}  // namespace

std::vector<Piece> pieces_of(const Book& book, const ModelText& model) {
  using enum PartKind;
  const Piece message = new_message_in(book);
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
  // Nothing may stand between a call and its result, so the late parts then go at the start.
  const bool is_result = message.role == "tool";
  const auto add_movable = [&](bool late, std::string_view role) {
    for (const PartDefinition& part : part_table()) {
      if (part.movable && (book.setup[part.kind].late && !is_result) == late) add(part.kind, role, true);
    }
  };
  const auto add_tools = [&] {
    if (!tools_in(book.setup).list.empty()) add(kTools, "system", false);
  };
  if (book.setup.play || book.setup.from_client) {
    add_tools();
    if (book.setup.play) std::ranges::copy(pieces_of_play(book), std::back_inserter(pieces));
    for (const Insert& insert : book.setup.inserts) {
      if (book.setup.from_client) pieces.push_back(piece_for(insert, false));
    }
    add(kPrefill, "assistant", false);
    return pieces;
  }
  if (book.question.system) pieces.push_back({kSystem, "system", *book.question.system, true});
  add_movable(false, "system");
  if (is_result) add(kPostHistory, "system", true);
  add_tools();
  add(kGreeting, "assistant", false);
  for (int index = -1; const Message& earlier : book.history) {
    // Where a character spoke twice in an imported chat, nothing was asked.
    if (++index; earlier.role != "user" || !earlier.content.empty())
      pieces.push_back(piece_of_history(book.history, index));
  }
  // Many templates take a system message only at the start, so the late parts go with the user's.
  add_movable(true, "user");
  pieces.push_back(message);
  if (!is_result) add(kPostHistory, "user", true);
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
    } else if (piece.kind == PartKind::kTools) {
      chat.tools = dump_ordered(read_tools(piece.text));
    } else if (open && piece.joins && chat.messages.back().role == piece.role) {
      std::string& content = chat.messages.back().content;
      content.append(content.empty() ? "" : "\n\n").append(piece.text);
    } else {
      chat.messages.push_back({std::string(piece.role),
                               std::string(piece.text),
                               {piece.calls.begin(), piece.calls.end()},
                               piece.insert != nullptr ? piece.insert->call_id : ""});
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
    std::vector<Insert>& inserts = negative.setup.inserts;
    std::erase_if(inserts, [](const Insert& insert) { return insert.kind == PartKind::kSystem; });
    inserts.insert(inserts.begin(), {.text = dials.cfg_negative_prompt});
    negative.window.drop(PartKind::kSystem, false);
    return prompt_for(negative, negative.window, model).ids;
  }
  if (!dials.cfg_negative_prompt.empty()) return raw_prompt(dials.cfg_negative_prompt, model.tokenizer).ids;
  // As in transformers: with nothing to push away from, the second pass sees only the prompt's last token.
  const TokenIds prompt = prompt_for(book, book.window, model).ids;
  return prompt.empty() ? prompt : TokenIds{prompt.back()};
}

}  // namespace seeit
