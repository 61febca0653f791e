#pragma once

#include <array>
#include <string_view>

namespace seeit {

// A model that reasons before it answers puts its reasoning between two tokens.
struct ReasoningMarks {
  std::string_view open;
  std::string_view close;
  bool has_title = false;  // If so, the first line after the opening token only names what follows.
};

// The second pair is Mistral's, and the third Gemma's.
constexpr std::array<ReasoningMarks, 3> kReasoningMarks = {
    {{"<think>", "</think>"}, {"[THINK]", "[/THINK]"}, {"<|channel>", "<channel|>", true}}};

}  // namespace seeit
