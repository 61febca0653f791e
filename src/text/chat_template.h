#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "support/json.h"
#include "text/call_style.h"
#include "text/message.h"
#include "text/tokenizer.h"

namespace seeit {

class StandIns;

struct Chat {
  std::vector<Message> messages;
  bool thinking = false;
  std::string prefill;  // The start of the assistant's next message.
  std::string tools;    // A JSON list in OpenAI's form, or nothing.
};

struct TemplateInput {
  OrderedJson messages = OrderedJson::array({{{"role", "user"}, {"content", "Hello"}}});
  OrderedJson tools;
  bool thinking = false;
};

// Exactly what a model is sent.
struct Prompt {
  std::string text;
  TokenIds ids;
  std::string_view merged;  // How the messages were changed to suit the template, if they were.
};

// The template variables that let a model think, or stop it. Granite's template has a name of its own for it.
inline Json thinking_switches(bool thinking) {
  return {{"enable_thinking", thinking}, {"thinking", thinking}};
}

// Writes messages the way that a model was trained to read them.
class ChatTemplate {
 public:
  // Null for a base model, which has no template.
  static std::unique_ptr<ChatTemplate> load(const std::filesystem::path& folder);

  // `start` is put before any prompt that the template begins in another way.
  ChatTemplate(std::string_view source, std::map<std::string, std::string> named_tokens,
               std::string start = {});
  // For a template that a served engine runs.
  using Writer = std::function<std::string(const TemplateInput&)>;
  // Without a `style`, a trial finds out how it calls tools.
  explicit ChatTemplate(Writer write, const CallStyle* style = nullptr)
      : write_(std::move(write)), tool_habits_{style != nullptr, style != nullptr, style} {}

  bool has_thinking_switch() const { return has_thinking_switch_; }
  bool mentions(std::string_view mark) const { return source_.find(mark) != std::string::npos; }
  // Null if the template has no place for tools, or writes calls in a way that we cannot read.
  const CallStyle* call_style() const;
  // The same, but it throws with the reason.
  const CallStyle& require_call_style() const;
  // The text of the token that closes a message. Empty if the tokenizer's config names none.
  std::string closing_token() const;

  // Ends where the assistant is to write on. Special tokens come from the template alone.
  Prompt render(const Chat& chat, const Vocabulary& tokenizer) const;
  // Only the prompt's text.
  std::string write(const Chat& chat, const Vocabulary& tokenizer) const;

 private:
  Prompt write(const Chat& chat, const Vocabulary& tokenizer, std::vector<ByteRange>& plain) const;

  // What a trial chat with a tool has shown of the template.
  struct ToolHabits {
    bool offers = false;
    bool keeps_calls = false;
    const CallStyle* style = nullptr;
  };
  const ToolHabits& tool_habits() const;
  Message hidden_from_template(Message message, StandIns& stand_ins) const;

  Writer write_;
  std::string source_;
  mutable std::once_flag tools_tried_;
  mutable ToolHabits tool_habits_;
  std::map<std::string, std::string> named_tokens_;  // bos_token and the like.
  bool has_thinking_switch_ = false;
};

}  // namespace seeit
