#include "engine/served/adapters/llama_formats.h"

#include "format/rules.h"

namespace seeit {
namespace {

constexpr int kTriggerByPattern = 2;

// A reference is to a place in the tool's own schema, which now lies inside another.
void move_references(OrderedJson& node, const std::string& root) {
  if (node.contains("$ref") && node["$ref"].is_string())
    node["$ref"] = root + node["$ref"].get<std::string>().substr(1);
  if (!node.is_structured()) return;
  for (OrderedJson& inner : node) move_references(inner, root);
}

OrderedJson schema_of_a_call(const ToolOffer& tools) {
  OrderedJson schema;
  for (const OrderedJson& tool : callable_tools(tools)) {
    const std::string name = tool["function"]["name"];
    move_references(schema["$defs"][name] = arguments_schema(tool), "#/$defs/" + name);
    const OrderedJson properties = {{"name", {{"const", name}}},
                                    {"arguments", {{"$ref", "#/$defs/" + name}}}};
    schema["anyOf"].push_back({{"type", "object"},
                               {"properties", properties},
                               {"required", OrderedJson::array({"name", "arguments"})},
                               {"additionalProperties", false}});
  }
  return schema;
}

}  // namespace

void add_llama_format(const Trip& trip, const ChatTemplate* chat_template, Json& body) {
  const Dials& dials = trip.dials;
  if (!dials.schema.empty()) body["json_schema"] = verbatim(dials.schema);
  if (!dials.grammar.empty()) body["grammar"] = dials.grammar;
  if (!dials.choices.empty()) body["grammar"] = choices_as_gbnf(dials.choices);
  if (trip.tools.list.empty()) return;
  const CallStyle& style = chat_template->require_call_style();
  if (&style != &tagged_json_style() || trip.tools.use.choice != ToolUse::Choice::kAuto ||
      dials.has_format()) {
    throw Error(
        "Through llama-server, tools work only with the choice left to the model, with no format, and for "
        "models that call as Qwen3 and Granite 4 do. Use the built-in engine.");
  }
  // The schema takes hold where a call's object begins. The answer then ends with that one call.
  body["preserved_tokens"].insert(body["preserved_tokens"].end(), {style.marks[0], style.marks[1]});
  body.update({{"json_schema", verbatim(dump_ordered(schema_of_a_call(trip.tools)))},
               {"grammar_lazy", true},
               {"grammar_triggers",
                Json::array({{{"type", kTriggerByPattern}, {"value", R"(<tool_call>\s*(\{))"}}})}});
}

}  // namespace seeit
