#pragma once

#include <string>
#include <vector>

namespace seeit {

// A model's request that someone else run a tool.
struct ToolCall {
  std::string id;
  std::string name;
  std::string arguments;  // A JSON object.

  bool operator==(const ToolCall&) const = default;
};

struct Message {
  std::string role;
  std::string content;
  std::vector<ToolCall> calls;
  // In the role "tool", the call that it answers. With none, it answers each call before it, a line for each.
  std::string call_id;

  bool operator==(const Message&) const = default;
};

}  // namespace seeit
