#include "text/call_style.h"

#include <algorithm>

namespace seeit {
namespace {

using Arguments = CallStyle::Arguments;

constexpr std::string_view kOpensObject = R"({"name": ")";
constexpr std::string_view kThenArguments = R"(", "arguments": )";

constexpr CallStyle call_list_after(std::string_view mark, std::string_view before_all) {
  return {.sign = mark,
          .trigger = mark,
          .before_all = before_all,
          .opens = kOpensObject,
          .after_name = kThenArguments,
          .closes = "}",
          .between = ", ",
          .after_all = "]",
          .marks = {mark}};
}

// The first style whose sign is in a prompt wins.
constexpr auto kCallStyles = std::to_array<CallStyle>({
    // Gemma 4.
    {.sign = "<|tool_call>",
     .trigger = "<|tool_call>",
     .opens = "<|tool_call>call:",
     .arguments = Arguments::kGemma,
     .closes = "<tool_call|>",
     .marks = {"<|tool_call>", "<tool_call|>", "<|\"|>"}},
    // Qwen3.5.
    {.sign = "<parameter=",
     .trigger = "<tool_call>",
     .opens = "<tool_call>\n<function=",
     .after_name = ">\n",
     .arguments = Arguments::kXml,
     .closes = "\n</function>\n</tool_call>",
     .between = "\n",
     .marks = {"<tool_call>", "</tool_call>"}},
    // Ministral 3.
    {.sign = "[ARGS]",
     .trigger = "[TOOL_CALLS]",
     .opens = "[TOOL_CALLS]",
     .after_name = "[ARGS]",
     .marks = {"[TOOL_CALLS]", "[ARGS]"}},
    // Earlier Mistrals, and Granite 3.
    call_list_after("[TOOL_CALLS]", "[TOOL_CALLS]["),
    call_list_after("<|tool_call|>", "<|tool_call|>["),
    // Llama 3.
    {.sign = R"("parameters": dictionary)",
     .trigger = R"({"name":)",
     .opens = kOpensObject,
     .after_name = R"(", "parameters": )",
     .closes = "}",
     .only_one = true},
    // Qwen2.5, Qwen3, Granite 4 and SmolLM3.
    {.sign = "<tool_call>\n{",
     .trigger = "<tool_call>",
     .opens = "<tool_call>\n{\"name\": \"",
     .after_name = kThenArguments,
     .closes = "}\n</tool_call>",
     .between = "\n",
     .marks = {"<tool_call>", "</tool_call>"}},
});

}  // namespace

bool CallStyle::has_mark(std::string_view token) const {
  return !token.empty() && std::ranges::count(marks, token) > 0;
}

const CallStyle* call_style_in(std::string_view prompt) {
  for (const CallStyle& style : kCallStyles) {
    if (prompt.find(style.sign) != std::string_view::npos) return &style;
  }
  return nullptr;
}

const CallStyle& tagged_json_style() {
  return kCallStyles.back();
}

std::string write_calls(const CallStyle& style, std::span<const ToolCall> calls) {
  std::string text(style.before_all);
  for (const ToolCall& call : calls) {
    if (&call != calls.data()) text += style.between;
    text.append(style.opens).append(call.name).append(style.after_name);
    text.append(call.arguments).append(style.closes);
  }
  return text.append(style.after_all);
}

}  // namespace seeit
