#include "conversation/setup.h"

#include <algorithm>

namespace seeit {
namespace {

void read_part(const PartDefinition& definition, const Json& json, PartSetup& part) {
  const Json fields = json.is_string() ? Json{{"text", json}} : json;
  require_fields(fields, definition.name, {"text", "permanent", "late"});
  part = {.text = field<std::string>(fields, "text", ""),
          .permanent = field(fields, "permanent", definition.permanent),
          .late = field(fields, "late", definition.late)};
  if (!definition.written && !part.text.empty())
    throw Error("The text of \"{}\" is not set among the book's parts.", definition.name);
  if (!definition.optional && part.permanent != definition.permanent)
    throw Error("\"{}\" is always {}.", definition.name, definition.permanent ? "permanent" : "temporary");
  if (!definition.movable && part.late != definition.late)
    throw Error("\"{}\" cannot move within the book.", definition.name);
}

Insert read_insert(const Json& json) {
  return {part_named(field<std::string>(json, "kind")),
          field<std::string>(json, "label", ""),
          field<std::string>(json, "text"),
          field<std::string>(json, "role"),
          field_between(json, "depth", 0, INT32_MAX),
          field<std::string>(json, "why", ""),
          field(json, "left_out", false),
          read_calls(member(json, "calls")),
          field<std::string>(json, "call_id", "")};
}

Json to_json(const Insert& insert) {
  Json json = {{"kind", definition_of(insert.kind).name},
               {"label", insert.label},
               {"text", insert.text},
               {"role", insert.role},
               {"depth", or_null(insert.depth)},
               {"why", insert.why},
               {"left_out", insert.left_out}};
  if (!insert.calls.empty()) json["calls"] = to_json(insert.calls);
  if (!insert.call_id.empty()) json["call_id"] = insert.call_id;
  return json;
}

ToolUse read_tool_use(const Json& json) {
  if (json.is_null()) return {};
  require_fields(json, "tool_use", {"choice", "tool", "several"});
  return {named_field<ToolUse::Choice>(json, "choice", ToolUse::kChoices),
          field<std::string>(json, "tool", ""), field(json, "several", true)};
}

}  // namespace

Json to_json(const std::vector<ToolCall>& calls) {
  Json list = Json::array();
  for (const auto& [id, name, arguments] : calls)
    list.push_back({{"id", id}, {"name", name}, {"arguments", arguments}});
  return list;
}

std::vector<ToolCall> read_calls(const Json& json) {
  std::vector<ToolCall> calls;
  for (const Json& call : json)
    calls.push_back({field<std::string>(call, "id"), field<std::string>(call, "name"),
                     field<std::string>(call, "arguments")});
  return calls;
}

std::span<const PartDefinition, kPartKinds> part_table() {
  using enum PartKind;
  const auto standing = [](PartKind kind, const char* name, const char* label, const char* means) {
    return PartDefinition{kind,
                          name,
                          label,
                          means,
                          kind != kSystem,
                          /*optional=*/true,
                          /*movable=*/kind != kSystem,
                          kind != kExamples};
  };
  static const std::array<PartDefinition, kPartKinds> table = {{
      standing(kSystem, "system", "System prompt", "Standing instructions, in front of everything else."),
      standing(kCharacter, "character", "Character", "Who the model is to play."),
      standing(kPersona, "persona", "Persona", "Who you are in the story."),
      standing(kLore, "lore", "Lore", "Facts about the world."),
      standing(kMemories, "memories", "Designated memories", "What you have chosen never to let drop out."),
      standing(kDocuments, "documents", "Documents", "Texts for the model to read. Drop a file to add one."),
      standing(kExamples, "examples", "Example dialogue", "Samples of how the model should sound."),
      {kTools, "tools", "Tools", "What the model may ask you to run, as a JSON list in OpenAI's form.", true,
       false, false, true},
      {kGreeting, "greeting", "Greeting", "A first message from the model, written by you.", true, true},
      {kHistory, "history", "History", "The chat so far. It is sent again with every question."},
      {kWhiteboard, "whiteboard", "Whiteboard", "Key facts that the model noted after its earlier answers.",
       false, true, true, false, true},
      {kMessage, "message", "New message", "What you are asking now.", false, false, false, true, true},
      {kPostHistory, "post_history", "Post-history instructions",
       "Last words after your message, where models heed them most.", true, true, false, true, true},
      {kPrefill, "prefill", "Assistant prefill", "The start of the answer, written by you.", true, false,
       false, true, true},
      {kTemplate, "template", "Template", "The marks that the model was trained to see around messages.",
       false, false, false, true},
  }};
  return table;
}

const PartDefinition& definition_of(PartKind kind) {
  return part_table()[static_cast<std::size_t>(kind)];
}

PartKind part_named(std::string_view name) {
  const auto found = std::ranges::find(part_table(), name, &PartDefinition::name);
  if (found == part_table().end()) throw Error("A book has no part named {}.", excerpt(name));
  return found->kind;
}

Setup::Setup() {
  for (const PartDefinition& part : part_table())
    (*this)[part.kind] = {.permanent = part.permanent, .late = part.late};
}

Setup read_setup(const Json& json) {
  require_fields(json, "book",
                 {"parts", "context", "answer_room", "take_notes", "send_notes", "notes_budget", "tool_use",
                  "play", "from_client", "inserts"});
  Setup setup;
  const Json& parts = member(json, "parts");
  if (!parts.is_null() && !parts.is_object())
    throw Error("\"parts\" must be an object, not {}.", excerpt(parts));
  for (const auto& item : parts.items()) {
    const PartKind kind = part_named(item.key());
    read_part(definition_of(kind), item.value(), setup[kind]);
  }
  setup.context = field_between(json, "context", Setup::kMinContext, Setup::kMaxContext);
  setup.answer_room = field_between(json, "answer_room", 1, Setup::kMaxContext);
  setup.take_notes = field(json, "take_notes", setup.take_notes);
  setup.send_notes = field(json, "send_notes", setup.send_notes);
  setup.notes_budget =
      field_between(json, "notes_budget", 0, Setup::kMaxContext).value_or(setup.notes_budget);
  setup.tool_use = read_tool_use(member(json, "tool_use"));
  if (const Json& play = member(json, "play"); !play.is_null()) setup.play = read_play(play);
  setup.from_client = field(json, "from_client", false);
  for (const Json& insert : member(json, "inserts")) setup.inserts.push_back(read_insert(insert));
  return setup;
}

Setup read_own_setup(const Json& json) {
  Setup setup = read_setup(json);
  setup.inserts.clear();
  setup.from_client = false;
  return setup;
}

Json to_json(const Setup& setup) {
  Json parts;
  for (const PartDefinition& definition : part_table()) {
    const PartSetup& part = setup[definition.kind];
    parts[definition.name] = {{"text", part.text}, {"permanent", part.permanent}, {"late", part.late}};
  }
  Json json = {{"parts", std::move(parts)},
               {"context", or_null(setup.context)},
               {"answer_room", or_null(setup.answer_room)},
               {"take_notes", setup.take_notes},
               {"send_notes", setup.send_notes},
               {"notes_budget", setup.notes_budget}};
  if (const ToolUse& use = setup.tool_use; use != ToolUse())
    json["tool_use"] = {
        {"choice", name_in(ToolUse::kChoices, use.choice)}, {"tool", use.tool}, {"several", use.several}};
  if (setup.play) json["play"] = to_json(*setup.play);
  if (setup.from_client) json["from_client"] = true;
  for (const Insert& insert : setup.inserts) json["inserts"].push_back(to_json(insert));
  return json;
}

Json describe_setup() {
  Json json = {{"defaults", to_json(Setup())},
               {"play", to_json(Play())},
               {"context", {{"min", Setup::kMinContext}, {"max", Setup::kMaxContext}}}};
  for (const PartDefinition& part : part_table()) {
    json["parts"].push_back({{"kind", part.name},
                             {"label", part.label},
                             {"means", part.means},
                             {"written", part.written},
                             {"optional", part.optional},
                             {"movable", part.movable}});
  }
  return json;
}

Window read_window(const Json& json) {
  Window window{.dropped_messages = field_between(json, "messages", 0, INT32_MAX).value_or(0)};
  for (const std::string& name : field<std::vector<std::string>>(json, "parts", {}))
    window.drop(part_named(name));
  return window;
}

Json to_json(const Window& window) {
  Json parts = Json::array();
  for (const PartDefinition& part : part_table()) {
    if (window.drops(part.kind)) parts.push_back(part.name);
  }
  return {{"messages", window.dropped_messages}, {"parts", std::move(parts)}};
}

}  // namespace seeit
