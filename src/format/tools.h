#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "conversation/setup.h"
#include "support/json.h"
#include "text/call_style.h"

namespace seeit {

// The tools that a request offers, and how the model is to use them.
struct ToolOffer {
  std::string list;  // As JSON. It is empty if there are none.
  ToolUse use;

  bool operator==(const ToolOffer&) const = default;
};

ToolOffer tools_in(const Setup& setup);

// Checks a list of tools, and gives it in OpenAI's form. A tool may also be given as its "function" alone.
OrderedJson read_tools(std::string_view list);
// The schema of a tool's arguments, as it is enforced.
OrderedJson arguments_schema(const OrderedJson& tool);
// The tools that may be called.
OrderedJson callable_tools(const ToolOffer& offer);

// The part of a structural tag that holds one or more calls to their schemas.
OrderedJson calls_rule(const ToolOffer& offer, const CallStyle& style);

}  // namespace seeit
