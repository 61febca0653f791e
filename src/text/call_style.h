#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "text/message.h"

namespace seeit {

// How one family of models writes its calls of tools:
//
//   before_all [opens name after_name ARGUMENTS closes] between [opens ...] after_all
struct CallStyle {
  enum class Arguments : std::uint8_t { kJson, kXml, kGemma };

  std::string_view sign;     // Only this style's templates write it.
  std::string_view trigger;  // The first call begins with it, and no other text may hold it.
  std::string_view before_all;
  std::string_view opens;
  std::string_view after_name;
  Arguments arguments = Arguments::kJson;
  std::string_view closes;
  std::string_view between;
  std::string_view after_all;
  bool only_one = false;
  std::array<std::string_view, 3> marks;  // These may be special tokens.

  bool has_mark(std::string_view token) const;
  // Whether the name stands in one JSON object with the arguments.
  bool is_one_object() const { return opens.ends_with('"'); }
};

// Finds the style in a prompt that offers and calls a tool. Null if it is none that we can read.
const CallStyle* call_style_in(std::string_view prompt);
// The style of Qwen3, Granite 4 and SmolLM3.
const CallStyle& tagged_json_style();

// For a template that leaves earlier calls out. The style's arguments must be JSON.
std::string write_calls(const CallStyle& style, std::span<const ToolCall> calls);

}  // namespace seeit
