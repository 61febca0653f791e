#include "server/openai/format_fields.h"

namespace seeit::openai {
namespace {

bool holds_something(const Json& value) {
  return !value.empty() && value != Json("") && value != false;
}

// A schema may also come inside a string.
std::string schema_text(const Json& value, std::string_view as_written) {
  return value.is_string() ? value.get<std::string>()
                           : dump_ordered(parse_ordered_json(as_written, "The schema"));
}

void read_response_format(const Json& format, std::string_view as_written, Json& dials) {
  const Json& type = member(format, "type");
  if (type == "text") return;
  if (type != "json_object" && type != "json_schema")
    throw UnsupportedField("response_format", R"(its "type" must be text, json_object or json_schema.)");
  // llama-server takes the schema beside the type.
  const bool is_wrapped = member(format, "json_schema").is_object();
  const Json& schema = member(is_wrapped ? format["json_schema"] : format, "schema");
  if (schema.is_null() && type == "json_schema")
    throw Error(R"("response_format" has no "json_schema" with a "schema".)");
  if (is_wrapped) as_written = member_as_written(as_written, "json_schema");
  dials["schema"] = schema.is_null() ? R"({"type":"object"})"
                                     : schema_text(schema, member_as_written(as_written, "schema"));
}

// These are vLLM's.
void read_structured_outputs(const Json& wanted, std::string_view as_written, Json& dials) {
  for (const auto& [name, value] : wanted.items()) {
    if (value.is_null() || value == false) continue;
    if (name == "json") {
      dials["schema"] = schema_text(value, member_as_written(as_written, name));
    } else if (name == "json_object") {
      dials["schema"] = R"({"type":"object"})";
    } else if (name == "regex" || name == "grammar" || name == "choice") {
      dials[name == "choice" ? "choices" : name] = value;
    } else {
      throw UnsupportedField("structured_outputs", fmt::format("its {} is not known.", excerpt(name)));
    }
  }
}

ToolUse tool_use_in(Loose& fields) {
  ToolUse use{.several = fields.flag({"parallel_tool_calls"}).value_or(true)};
  const Json& choice = fields.raw({"tool_choice"});
  if (const Json& name = member(member(choice, "function"), "name"); name.is_string() && name != Json("")) {
    use.choice = ToolUse::Choice::kRequired;
    use.tool = name;
  } else if (choice.is_string()) {
    use.choice = named_field<ToolUse::Choice>({{"tool_choice", choice}}, "tool_choice", ToolUse::kChoices);
  } else if (!choice.is_null()) {
    throw UnsupportedField("tool_choice", "it must be none, auto, required, or a function by its name.");
  }
  return use;
}

}  // namespace

Json read_format_fields(Loose& fields, std::string_view body) {
  Json dials = Json::object();
  const auto take = [&](const char* name, const auto& read) {
    const Json& value = fields.raw({name});
    if (!holds_something(value)) return;
    const std::string before = dials.empty() ? "" : dump(dials);
    read(value, member_as_written(body, name));
    if (!before.empty() && dump(dials) != before)
      throw UnsupportedField(name, "the request has another format too.");
  };
  take("response_format", [&](const Json& value, auto text) { read_response_format(value, text, dials); });
  take("structured_outputs",
       [&](const Json& value, auto text) { read_structured_outputs(value, text, dials); });
  for (const char* name : {"json_schema", "guided_json"})
    take(name, [&](const Json& value, auto text) { dials["schema"] = schema_text(value, text); });
  for (const auto& [name, dial] : {std::pair("grammar", "grammar"),
                                   {"grammar_string", "grammar"},
                                   {"guided_grammar", "grammar"},
                                   {"guided_regex", "regex"},
                                   {"guided_choice", "choices"}})
    take(name, [&, own = dial](const Json& value, auto) { dials[own] = value; });
  return dials;
}

void read_tool_fields(Loose& fields, std::string_view body, const Engine& engine, Setup& setup) {
  const ToolUse use = tool_use_in(fields);
  if (!holds_something(fields.raw({"tools"}))) {
    if (use.choice == ToolUse::Choice::kRequired)
      throw UnsupportedField("tool_choice", R"(there are no "tools".)");
    return;
  }
  if (use.choice == ToolUse::Choice::kNone && engine.chat_template()->call_style() == nullptr) return;
  const ToolOffer offer{dump_ordered(read_tools(member_as_written(body, "tools"))), use};
  try {
    call_style_for(offer, engine);
  } catch (const Error& refusal) {
    if (refusal.kind() != Error::Kind::kBadInput) throw;
    throw UnsupportedField("tools", refusal.what());
  }
  setup[PartKind::kTools].text = offer.list;
  setup.tool_use = use;
}

std::vector<ToolCall> calls_in_message(const Json& message) {
  std::vector<ToolCall> calls;
  for (const Json& call : member(message, "tool_calls")) {
    const Json& function = member(call, "function");
    const Json& given = member(function, "arguments");
    const std::string arguments = !holds_something(given) ? "{}"
                                  : given.is_string()     ? given.get<std::string>()
                                                          : dump(given);
    if (!parse_json(arguments, R"(A call's "arguments")").is_object())
      throw Error(R"(A call's "arguments" must be a JSON object, not {}.)", excerpt(given));
    calls.push_back({field<std::string>(call, "id", ""), field<std::string>(function, "name"), arguments});
  }
  return calls;
}

}  // namespace seeit::openai
