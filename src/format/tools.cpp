#include "format/tools.h"

#include <set>

#include "format/schema.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxTools = 128;
constexpr std::size_t kMaxToolNameBytes = 64;
// XGrammar's names, in the order of CallStyle::Arguments.
constexpr std::array kArgumentStyles = {"json", "qwen_xml", "gemma"};

bool is_tool_name(const OrderedJson& name) {
  if (!name.is_string()) return false;
  const auto& text = name.get_ref<const std::string&>();
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  };
  return !text.empty() && text.size() <= kMaxToolNameBytes && std::ranges::all_of(text, is_allowed);
}

OrderedJson literal(std::string_view text) {
  return {{"type", "const_string"}, {"value", text}};
}

}  // namespace

ToolOffer tools_in(const Setup& setup) {
  const std::string_view list = trim(setup[PartKind::kTools].text);
  return list.empty() || list == "[]" ? ToolOffer() : ToolOffer{std::string(list), setup.tool_use};
}

OrderedJson read_tools(std::string_view list) {
  OrderedJson tools = parse_ordered_json(list, "The list of tools");
  if (tools.is_object()) tools = OrderedJson::array({tools});
  if (!tools.is_array() || tools.empty() || tools.size() > kMaxTools)
    throw Error("The tools must be a JSON list of 1 to {}.", kMaxTools);
  std::set<std::string> names;
  for (OrderedJson& tool : tools) {
    if (tool.contains("type") && tool["type"] != "function")
      throw Error("Tool {} is of the type {}, and only a function can be offered.", names.size() + 1,
                  excerpt(Json(tool["type"])));
    if (tool.contains("name")) {
      tool.erase("type");
      tool = {{"type", "function"}, {"function", tool}};
    }
    if (!tool.contains("function") || !tool["function"].contains("name") ||
        !is_tool_name(tool["function"]["name"]))
      throw Error(R"(Tool {} needs a "name" of up to {} letters, digits, "_", "-" or ".".)", names.size() + 1,
                  kMaxToolNameBytes);
    if (!names.insert(tool["function"]["name"]).second)
      throw Error("Two tools are named {}.", dump_ordered(tool["function"]["name"]));
  }
  return tools;
}

OrderedJson arguments_schema(const OrderedJson& tool) {
  const OrderedJson& function = tool["function"];
  const std::string what = "The tool " + dump_ordered(function["name"]);
  OrderedJson schema = function.value("parameters", OrderedJson());
  if (schema.empty()) schema = {{"properties", OrderedJson::object()}};
  schema = enforceable_schema(std::move(schema), what);
  if (schema.value("type", OrderedJson()) != "object")
    throw Error(R"({} needs "parameters" of the type object.)", what);
  return schema;
}

OrderedJson callable_tools(const ToolOffer& offer) {
  OrderedJson tools = read_tools(offer.list);
  if (offer.use.tool.empty()) return tools;
  std::erase_if(tools.get_ref<OrderedJson::array_t&>(),
                [&](const OrderedJson& tool) { return tool["function"]["name"] != offer.use.tool; });
  if (tools.empty())
    throw Error("The tool {} must be called, but is not among those offered.", excerpt(offer.use.tool));
  return tools;
}

OrderedJson calls_rule(const ToolOffer& offer, const CallStyle& style) {
  OrderedJson tags;
  for (const OrderedJson& tool : callable_tools(offer)) {
    const std::string name = tool["function"]["name"];
    tags.push_back(
        {{"type", "tag"},
         {"begin", fmt::format("{}{}{}", style.opens, name, style.after_name)},
         {"content", schema_rule(arguments_schema(tool), name_in(kArgumentStyles, style.arguments))},
         {"end", style.closes}});
  }
  OrderedJson calls = {{"type", "tags_with_separator"},
                       {"tags", tags},
                       {"separator", style.between},
                       {"at_least_one", true},
                       {"stop_after_first", style.only_one || !offer.use.several || !offer.use.tool.empty()}};
  if (style.before_all.empty()) return calls;
  return {{"type", "sequence"},
          {"elements", OrderedJson::array({literal(style.before_all), calls, literal(style.after_all)})}};
}

}  // namespace seeit
