#include "format/read_calls.h"

#include "format/schema.h"
#include "support/crypto.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kCallIdLength = 9;  // Mistral's templates take no other.

// Whether a schema allows a type, under any of its alternatives.
bool may_be(std::string_view type, const OrderedJson& node, const OrderedJson& root, int depth = 0) {
  const auto inner_may = [&](const OrderedJson& inner) { return may_be(type, inner, root, depth + 1); };
  if (!node.is_object() || depth > kMaxSchemaDepth) return false;
  if (node.contains("$ref"))
    return inner_may(root[OrderedJson::json_pointer(node["$ref"].get<std::string>().substr(1))]);
  for (const char* key : {"anyOf", "oneOf", "allOf"}) {
    if (node.contains(key)) return std::ranges::any_of(node[key], inner_may);
  }
  if (node.contains("enum"))
    return std::ranges::any_of(node["enum"],
                               [&](const OrderedJson& value) { return schema_type_of(value) == type; });
  return !node.contains("type") || std::ranges::any_of(node["type"], [&](const OrderedJson& listed) {
    return listed == type || (listed == "number" && type == "integer");
  });
}

// Walks along the text of some calls, and throws where it is not as the style says.
class CallReader {
 public:
  CallReader(std::string_view text, const ToolOffer& offer, const CallStyle& style)
      : rest_(text), tools_(read_tools(offer.list)), style_(style) {}

  std::vector<ToolCall> read_all() && {
    std::vector<ToolCall> calls;
    for (std::size_t at = 0;
         (at = rest_.find(style_.is_one_object() ? "{" : style_.opens)) != std::string::npos;) {
      rest_.remove_prefix(at);
      calls.push_back(style_.is_one_object() ? read_object() : read_name_and_arguments());
      calls.back().id = random_hex(kCallIdLength).substr(0, kCallIdLength);
    }
    return calls;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_up_to(std::string_view mark) {
    const std::string_view taken = take(rest_.find(mark));
    if (take(mark.size()) != mark) throw Error("The call is cut off.");
    return taken;
  }

  const OrderedJson& tool_named(const OrderedJson& name) const {
    for (const OrderedJson& tool : tools_) {
      if (tool["function"]["name"] == name) return tool;
    }
    throw Error("There is no such tool.");
  }

  ToolCall read_object() {
    const std::string_view object = take(json_value_length(rest_));
    const OrderedJson name = parse_ordered_json(member_as_written(object, "name"), "The name");
    tool_named(name);
    std::string arguments(member_as_written(object, "arguments"));
    if (arguments.empty()) arguments = member_as_written(object, "parameters");
    if (arguments.empty()) arguments = "{}";
    // Where no schema holds it, a model may put the object inside a string.
    if (arguments.starts_with('"')) arguments = parse_json(arguments, "The call").get<std::string>();
    if (!parse_json(arguments, "The call").is_object()) throw Error("The arguments are no object.");
    return {.name = name, .arguments = arguments};
  }

  ToolCall read_name_and_arguments() {
    take(style_.opens.size());
    const std::string name(style_.after_name.empty() ? take(rest_.find('{')) : take_up_to(style_.after_name));
    const OrderedJson& tool = tool_named(name);
    const std::string arguments =
        style_.arguments == CallStyle::Arguments::kXml     ? read_xml(arguments_schema(tool))
        : style_.arguments == CallStyle::Arguments::kGemma ? read_gemma()
                                                           : std::string(take(json_value_length(rest_)));
    parse_json(arguments, "The call");
    return {.name = name, .arguments = arguments};
  }

  // Text has no quotes here, so only the schema can tell "12" from 12.
  std::string read_xml(const OrderedJson& schema) {
    constexpr std::string_view kParameter = "<parameter=";
    OrderedJson arguments = OrderedJson::object();
    const OrderedJson properties = schema.value("properties", OrderedJson::object());
    while (trim(rest_).starts_with(kParameter)) {
      take_up_to(kParameter);
      const std::string key(take_up_to(">"));
      std::string_view text = take_up_to("</parameter>");
      const OrderedJson own =
          properties.value(key, schema.value("additionalProperties", OrderedJson::object()));
      const OrderedJson value = Json::accept(text) ? parse_ordered_json(text, "The value") : OrderedJson("");
      if (!value.is_string() && may_be(schema_type_of(value), own, schema)) {
        arguments[key] = value;
        continue;
      }
      // Only a free text may begin or end with spaces of its own.
      if (own != OrderedJson{{"type", "string"}}) text = trim(text);
      if (text.starts_with('\n')) text.remove_prefix(1);
      if (text.ends_with('\n')) text.remove_suffix(1);
      arguments[key] = text;
    }
    return dump_ordered(arguments);
  }

  // It is JSON with bare keys, and with a mark in place of quotes and escapes.
  std::string read_gemma() {
    constexpr std::string_view kQuote = "<|\"|>";
    static const Regex bare_key(R"([^\s{}\[\],:][^{}\[\],:]*(?=:))");
    std::string json;
    while (true) {
      const bool is_last = rest_.find(style_.closes) < rest_.find(kQuote);
      bare_key.split(take_up_to(is_last ? style_.closes : kQuote), [&](std::string_view piece, bool is_key) {
        json += is_key ? dump(trim(piece)) : piece;
      });
      if (is_last) return json;
      json += dump(take_up_to(kQuote));
    }
  }

  std::string_view rest_;
  OrderedJson tools_;
  const CallStyle& style_;
};

}  // namespace

void take_calls(Ending& ending, const ToolOffer& offer, const CallStyle& style) {
  const std::size_t begin = ending.text.find(style.trigger);
  if (ending.stop != Stop::kEnd || begin == std::string::npos || offer.use.choice == ToolUse::Choice::kNone)
    return;
  try {
    ending.calls = CallReader(std::string_view(ending.text).substr(begin), offer, style).read_all();
  } catch (const Error&) {
    return;  // Only typed text, or a server's, can be a call that is wrong.
  }
  if (!ending.calls.empty()) ending.text.resize(begin);
}

}  // namespace seeit
