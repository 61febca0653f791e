#include "text/tool_messages.h"

#include <algorithm>
#include <span>

namespace seeit {

std::vector<Message> pair_results_with_calls(const std::vector<Message>& messages) {
  std::vector<Message> paired;
  std::span<const ToolCall> open;
  for (const Message& message : messages) {
    if (message.role != "tool") open = message.calls;
    if (message.role != "tool" || (!open.empty() && !message.call_id.empty())) {
      paired.push_back(message);
    } else if (open.empty()) {
      paired.push_back({"user", message.content});
    } else {
      std::string_view rest = message.content;
      for (; !open.empty(); open = open.subspan(1)) {
        const std::string_view line = open.size() == 1 ? rest : rest.substr(0, rest.find('\n'));
        paired.push_back({.role = "tool", .content = std::string(line), .call_id = open.front().id});
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      }
    }
  }
  return paired;
}

OrderedJson messages_for_template(const std::vector<Message>& messages) {
  OrderedJson list = OrderedJson::array();
  std::span<const ToolCall> open;
  for (const Message& message : messages) {
    OrderedJson& item = list.emplace_back(OrderedJson{{"role", message.role}, {"content", message.content}});
    for (const ToolCall& call : message.calls) {
      const OrderedJson function = {{"name", call.name}, {"arguments", OrderedJson::parse(call.arguments)}};
      item["tool_calls"].push_back({{"id", call.id}, {"type", "function"}, {"function", function}});
    }
    if (message.role != "tool") {
      open = message.calls;
      continue;
    }
    item["tool_call_id"] = message.call_id;
    if (const auto call = std::ranges::find(open, message.call_id, &ToolCall::id); call != open.end())
      item["name"] = call->name;
  }
  return list;
}

void write_arguments_as_text(OrderedJson& messages) {
  for (OrderedJson& message : messages) {
    if (!message.contains("tool_calls")) continue;
    for (OrderedJson& call : message["tool_calls"])
      call["function"]["arguments"] = dump_ordered(call["function"]["arguments"]);
  }
}

}  // namespace seeit
