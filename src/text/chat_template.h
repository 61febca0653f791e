#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "text/message.h"
#include "text/tokenizer.h"

namespace seeit {

class Jinja;

// Exactly what a model is sent.
struct Prompt {
  std::string text;
  TokenIds ids;
};

// Writes messages the way that a model was trained to read them.
class ChatTemplate {
 public:
  // Null for a base model, which has no template.
  static std::unique_ptr<ChatTemplate> load(const std::filesystem::path& folder);

  ChatTemplate(std::string_view source, std::map<std::string, std::string> named_tokens);
  ~ChatTemplate();

  bool has_thinking_switch() const { return has_thinking_switch_; }
  // The text of the token that closes a message. Empty if the tokenizer's config names none.
  std::string closing_token() const;

  // Ends where the assistant's next message begins. Special tokens come from the template alone.
  Prompt render(std::span<const Message> messages, bool thinking, const Tokenizer& tokenizer) const;

 private:
  std::unique_ptr<Jinja> jinja_;
  std::map<std::string, std::string> named_tokens_;  // bos_token and the like.
  bool has_thinking_switch_;
};

}  // namespace seeit
