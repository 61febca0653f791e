#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "conversation/setup.h"
#include "conversation/variant.h"
#include "sampling/dials.h"

namespace seeit {

// The text of each token that some dials ban or bias. An id means nothing to another model, but a word does.
using TokenWords = std::map<TokenId, std::string>;

// All that the user has set for a conversation's next answer. It is stored with the conversation.
struct ChatSetup {
  ChatSetup() { book.take_notes = true; }

  Dials dials;
  TokenWords words;
  std::optional<std::uint32_t> seed;  // Unset: a new one for each answer.
  std::optional<std::string> system;  // Unset: the usual prompt for the model and the character.
  bool thinking = false;
  bool raw = false;      // Questions go with no template, as they do to a base model.
  bool reading = false;  // Answers show as prose.
  Setup book;
  Edits edits;
  std::string edited_model;           // The edits are for the weights of this identity, at any precision.
  std::optional<std::string> preset;  // The imported file that the dials began from. An export carries it.
  std::map<std::string, std::string> file_names;  // By id, so that a file can be named after it is gone.
};

Json words_record(const TokenWords& words);
TokenWords read_words(const Json& record);

// The form that the database and an exported file hold.
Json setup_record(const ChatSetup& setup);
ChatSetup read_setup_record(const Json& record);

}  // namespace seeit
