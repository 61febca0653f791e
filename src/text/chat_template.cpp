#include "text/chat_template.h"

#include <algorithm>

#include "support/files.h"
#include "text/jinja.h"
#include "text/merged_messages.h"
#include "text/stand_ins.h"
#include "text/tool_messages.h"

namespace seeit {
namespace {

std::string all_text_in(const Chat& chat) {
  std::string all = chat.prefill + "\n" + chat.tools;
  for (const Message& message : chat.messages) {
    all.append("\n").append(message.content).append("\n").append(message.call_id);
    for (const ToolCall& call : message.calls)
      all += fmt::format("\n{}\n{}\n{}", call.id, call.name, call.arguments);
  }
  return all;
}

// Some templates refuse a system message in mid-chat, or two messages in a row from one side. Others leave
// such a message out without a word. Both get a plainer form of the chat.
Prompt write_as_it_allows(const ChatTemplate::Writer& write, const std::vector<Message>& given,
                          TemplateInput input) {
  std::exception_ptr first_refusal;
  std::optional<Prompt> incomplete;
  std::vector<Message> tried;
  for (int attempt = 0; attempt < kMergeAttempts; ++attempt) {
    auto [messages, how] = merge_messages(given, attempt);
    if (attempt > 0 && messages == tried) continue;
    tried = std::move(messages);
    input.messages = messages_for_template(tried);
    try {
      Prompt prompt{.text = write(input), .merged = how};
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
  try {
    return write({.thinking = true}) != write({.thinking = false});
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
    : source_(source), named_tokens_(std::move(named_tokens)) {
  write_ = [jinja = std::make_shared<Jinja>(source), named = OrderedJson(named_tokens_),
            start = std::move(start)](const TemplateInput& input) {
    OrderedJson variables = named;
    variables["add_generation_prompt"] = true;
    variables.update(OrderedJson(thinking_switches(input.thinking)));
    variables["tools"] = input.tools;
    variables["documents"] = nullptr;
    variables["messages"] = input.messages;
    const std::string text = jinja->render(variables);
    return text.starts_with(start) ? text : start + text;
  };
  has_thinking_switch_ = source.find("enable_thinking") != std::string_view::npos ||
                         (source.find("thinking") != std::string_view::npos && minds_thinking(write_));
}

const ChatTemplate::ToolHabits& ChatTemplate::tool_habits() const {
  std::call_once(tools_tried_, [&] {
    if (tool_habits_.style != nullptr) return;
    const OrderedJson tools = OrderedJson::parse(R"([{"type": "function", "function": {"name": "trial",
        "description": "A trial tool.", "parameters": {"type": "object", "properties": {"x": {"type": "string",
        "description": "X"}}, "required": ["x"]}}}])");
    const ToolCall call{"123456789", "trial", R"({"x": "trial value"})"};
    const std::vector<Message> chat = {
        {"user", "Hello"}, {"assistant", "", {call}}, {"tool", "Done", {}, call.id}};
    std::string text;
    try {
      text = write_({messages_for_template(chat), tools});
    } catch (const Error& refusal) {
      if (refusal.kind() != Error::Kind::kBadInput) throw;
    }
    tool_habits_.offers = text.find("A trial tool.") != std::string::npos;
    tool_habits_.keeps_calls = text.find("trial value") != std::string::npos;
    const CallStyle* style = tool_habits_.offers ? call_style_in(text) : nullptr;
    if (style != nullptr && (tool_habits_.keeps_calls || style->arguments == CallStyle::Arguments::kJson))
      tool_habits_.style = style;
  });
  return tool_habits_;
}

const CallStyle* ChatTemplate::call_style() const {
  return tool_habits().style;
}

const CallStyle& ChatTemplate::require_call_style() const {
  if (const CallStyle* style = call_style()) return *style;
  throw Error(
      "This model's chat template {}. A small model that takes tools is ibm-granite/granite-4.0-350m.",
      tool_habits().offers ? "has a way to call tools that See It Think cannot read, as LFM2's has"
                           : "has no place for tools");
}

Message ChatTemplate::hidden_from_template(Message message, StandIns& stand_ins) const {
  message.content = stand_ins.hide(message.content);
  message.call_id = stand_ins.hide(message.call_id);
  if (message.calls.empty()) return message;
  for (ToolCall& call : message.calls) {
    call = {stand_ins.hide(call.id), stand_ins.hide(call.name),
            dump_ordered(stand_ins.hide_in(parse_ordered_json(call.arguments, "A call's arguments")))};
  }
  // A template that leaves calls out would show the model results that nothing had asked for.
  if (const CallStyle& style = require_call_style(); !tool_habits().keeps_calls)
    message.content += write_calls(style, message.calls);
  return message;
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
  require_utf8(chat.prefill, "The prefill");
  StandIns stand_ins(all_text_in(chat), tokenizer);
  TemplateInput input{.thinking = chat.thinking};
  if (!chat.tools.empty()) {
    require_call_style();
    input.tools = stand_ins.hide_in(parse_ordered_json(chat.tools, "The list of tools"));
  }
  std::vector<Message> messages = pair_results_with_calls(chat.messages);
  for (Message& message : messages) message = hidden_from_template(std::move(message), stand_ins);
  const std::string prefill = stand_ins.hide(chat.prefill);
  Prompt prompt = write_as_it_allows(write_, messages, std::move(input));
  prompt.text = stand_ins.restore(prompt.text + prefill, plain);
  return prompt;
}

}  // namespace seeit
