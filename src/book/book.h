#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "conversation/answer.h"
#include "text/chat_template.h"

namespace seeit {

// The book is everything sent to the model for one request. A model remembers nothing, so it all goes again
// each time.
struct Book {
  Question question;
  Setup setup;
  std::vector<Message> history;
  std::string whiteboard;
  Window window;
};

// All that is needed to turn a book into one model's tokens. No weights are needed.
struct ModelText {
  const Vocabulary& tokenizer;
  const ChatTemplate* chat_template = nullptr;  // A base model has none.
  bool takes_prefill = true;

  bool chats(const Book& book) const { return chat_template != nullptr && !book.question.raw; }
};

// A piece is one stretch of a book's text. It points into the book.
struct Piece {
  PartKind kind = PartKind::kMessage;
  std::string_view role;
  std::string_view text;
  bool joins = false;  // The piece shares a message with its neighbours of the same role.
  int message = -1;    // The piece's index in the history, or -1 if it is not history.
  const Insert* insert = nullptr;
  std::span<const ToolCall> calls;

  bool is_in(const Window& window) const {
    if (insert != nullptr && insert->left_out) return false;
    return message >= 0 ? message >= window.dropped_messages : !window.drops(kind);
  }
};

// Lists a book's pieces in the order of sending, dropped ones included. A base model gets the question alone.
std::vector<Piece> pieces_of(const Book& book, const ModelText& model);

// Joins the pieces inside the window into messages and a prefill.
Chat chat_of(std::span<const Piece> pieces, const Window& window, bool thinking);

Prompt prompt_for(const Book& book, const Window& window, const ModelText& model);

// Gives the prompt that CFG pushes away from. It is empty while CFG is off.
TokenIds negative_prompt_for(const Book& book, const Dials& dials, const ModelText& model);

}  // namespace seeit
