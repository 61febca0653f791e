#include "text/chat_template.h"

#include <algorithm>
#include <charconv>

#include "support/files.h"
#include "text/jinja.h"
#include "text/merged_messages.h"

namespace seeit {
namespace {

// Unicode sets these two aside for a program's internal use.
constexpr std::string_view kOpen = "\uFDD0";
constexpr std::string_view kClose = "\uFDD1";

// Carries text that looks like a special token through a template as a numbered stand-in,
// so that afterwards we know that it came from a message.
class StandIns {
 public:
  StandIns(const Chat& chat, const Vocabulary& tokenizer) {
    std::string all = chat.prefill;
    for (const Message& message : chat.messages) all.append("\n").append(message.content);
    require_utf8(chat.prefill, "The prefill");
    special_ = tokenizer.special_texts(all);
    watch(kOpen);
    for (const std::string& text : special_) watch(text);
  }

  std::string hide(std::string_view text) {
    std::string result;
    const std::size_t end = text.find_last_not_of(" \t\r\n") + 1;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t length = at < end ? suspect_length(text.substr(at, end - at)) : 0;
      if (length == 0) {
        result += text[at++];
        continue;
      }
      result += fmt::format("{}{}{}", kOpen, hidden_.size(), kClose);
      hidden_.push_back(text.substr(at, length));
      at += length;
    }
    return result;
  }

  std::string restore(std::string_view rendered, std::vector<ByteRange>& ranges) const {
    std::string text;
    for (std::size_t open = 0; (open = rendered.find(kOpen)) != std::string_view::npos;) {
      text += rendered.substr(0, open);
      rendered.remove_prefix(open + kOpen.size());
      std::size_t number = hidden_.size();
      const char* digits_end =
          std::from_chars(rendered.data(), rendered.data() + rendered.size(), number).ptr;
      rendered.remove_prefix(static_cast<std::size_t>(digits_end - rendered.data()));
      if (number >= hidden_.size() || !rendered.starts_with(kClose)) {
        throw Error("The chat template cut through a special token's name in a message. Take the name out.");
      }
      rendered.remove_prefix(kClose.size());
      ranges.push_back({text.size(), text.size() + hidden_[number].size()});
      text += hidden_[number];
    }
    return text.append(rendered);
  }

 private:
  void watch(std::string_view text) { watched_[static_cast<unsigned char>(text[0])].push_back(text); }

  // The start of a token at the very end of a message counts too: what follows might complete it.
  std::size_t suspect_length(std::string_view rest) const {
    for (const std::string_view token : watched_[static_cast<unsigned char>(rest[0])]) {
      if (rest.starts_with(token) || token.starts_with(rest)) return std::min(token.size(), rest.size());
    }
    return 0;
  }

  std::vector<std::string> special_;
  std::array<std::vector<std::string_view>, 256> watched_;
  std::vector<std::string_view> hidden_;
};

// Some templates refuse a system message in mid-chat, or two messages in a row from one side. Others leave
// such a message out without a word. Both get a plainer form of the chat.
Prompt write_as_it_allows(const ChatTemplate::Writer& write, const std::vector<Message>& given,
                          bool thinking) {
  std::exception_ptr first_refusal;
  std::optional<Prompt> incomplete;
  std::vector<Message> tried;
  for (int attempt = 0; attempt < kMergeAttempts; ++attempt) {
    auto [messages, how] = merge_messages(given, attempt);
    if (attempt > 0 && messages == tried) continue;
    tried = std::move(messages);
    Json list = Json::array();
    for (const Message& message : tried)
      list.push_back({{"role", message.role}, {"content", message.content}});
    try {
      Prompt prompt{.text = write(list, thinking), .merged = how};
      std::size_t at = 0;
      const auto is_lost = [&](const Message& message) {
        return message.role == "system" &&
               (at = prompt.text.find(trim(message.content), at)) == std::string::npos;
      };
      if (tried.empty() || std::none_of(tried.begin() + 1, tried.end(), is_lost)) return prompt;
      if (!incomplete) incomplete = std::move(prompt);
    } catch (const Error&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  if (!incomplete) std::rethrow_exception(first_refusal);
  return *incomplete;
}

// The word "thinking" alone proves nothing, since templates use it for a message's field too.
bool minds_thinking(const ChatTemplate::Writer& write) {
  const Json hello = Json::array({{{"role", "user"}, {"content", "Hello"}}});
  try {
    return write(hello, true) != write(hello, false);
  } catch (const Error&) {
    return false;  // The first real message will show the fault.
  }
}

std::optional<std::string> default_template(const Json& config) {
  const Json& templates = member(config, "chat_template");
  if (!templates.is_array()) return optional_field<std::string>(config, "chat_template");
  for (const Json& named : templates) {
    if (member(named, "name") == "default") return field<std::string>(named, "template");
  }
  throw Error("None of the chat templates is named \"default\".");
}

void read_named_tokens(const Json& config, std::map<std::string, std::string>& tokens) {
  for (const auto& [name, value] : config.items()) {
    const Json& text = value.is_object() ? member(value, "content") : value;
    if (name.ends_with("_token") && text.is_string()) tokens[name] = text;
  }
}

}  // namespace

std::unique_ptr<ChatTemplate> ChatTemplate::load(const fs::path& folder) {
  std::optional<std::string> source;
  std::map<std::string, std::string> tokens;
  if (const fs::path path = folder / "chat_template.jinja"; fs::exists(path)) {
    source = read_text_file(path);
    require_utf8(*source, path.string());
  }
  for (const char* name : {"special_tokens_map.json", "tokenizer_config.json"}) {
    if (!fs::exists(folder / name)) continue;
    read_json_file(folder / name, [&](const Json& config) {
      read_named_tokens(config, tokens);
      if (!source) source = default_template(config);
    });
  }
  return source ? std::make_unique<ChatTemplate>(*source, std::move(tokens)) : nullptr;
}

ChatTemplate::ChatTemplate(std::string_view source, std::map<std::string, std::string> named_tokens,
                           std::string start)
    : named_tokens_(std::move(named_tokens)) {
  write_ = [jinja = std::make_shared<Jinja>(source), named = Json(named_tokens_), start = std::move(start)](
               const Json& messages, bool thinking) {
    Json variables = named;
    variables["add_generation_prompt"] = true;
    variables.update(thinking_switches(thinking));
    variables["tools"] = nullptr;
    variables["documents"] = nullptr;
    variables["messages"] = messages;
    const std::string text = jinja->render(variables);
    return text.starts_with(start) ? text : start + text;
  };
  has_thinking_switch_ = source.find("enable_thinking") != std::string_view::npos ||
                         (source.find("thinking") != std::string_view::npos && minds_thinking(write_));
}

std::string ChatTemplate::closing_token() const {
  const auto found = named_tokens_.find("eos_token");
  return found != named_tokens_.end() ? found->second : "";
}

Prompt ChatTemplate::render(const Chat& chat, const Vocabulary& tokenizer) const {
  std::vector<ByteRange> from_messages;
  Prompt prompt = write(chat, tokenizer, from_messages);
  prompt.ids = tokenizer.encode(prompt.text, from_messages);
  return prompt;
}

std::string ChatTemplate::write(const Chat& chat, const Vocabulary& tokenizer) const {
  std::vector<ByteRange> from_messages;
  return write(chat, tokenizer, from_messages).text;
}

Prompt ChatTemplate::write(const Chat& chat, const Vocabulary& tokenizer,
                           std::vector<ByteRange>& plain) const {
  for (const Message& message : chat.messages) require_utf8(message.content, "The message");
  StandIns stand_ins(chat, tokenizer);
  std::vector<Message> messages = chat.messages;
  for (std::size_t index = 0; index < messages.size(); ++index)
    messages[index].content = stand_ins.hide(chat.messages[index].content);
  const std::string prefill = stand_ins.hide(chat.prefill);
  Prompt prompt = write_as_it_allows(write_, messages, chat.thinking);
  prompt.text = stand_ins.restore(prompt.text + prefill, plain);
  return prompt;
}

}  // namespace seeit
