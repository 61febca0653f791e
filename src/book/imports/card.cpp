#include "book/imports/card.h"

#include <fmt/ranges.h>

#include "text/unicode.h"

namespace seeit {
namespace {

// V2 and V3 keep their fields under "data", often beside stale V1 ones.
const Json& fields_of(const Json& json) {
  return member(json, "data").is_object() ? member(json, "data") : json;
}
const Json& fields_of(Json&&) = delete;

void read_extensions(const Json& json, Card& card, Report& report) {
  Loose extensions(json, report);
  Loose note(extensions.raw({"depth_prompt"}), report);
  card.note = {std::string(trim(note.text({"prompt"}))),
               std::max(0, note.whole({"depth"}).value_or(card.note.depth)), role_in(note)};
  if (!card.note.text.empty()) report.use(fmt::format("A note, {} messages from the end", card.note.depth));
  if (const auto others = extensions.unread(); !others.empty())
    report.leave(fmt::format("Extensions, of which none is run: {}", fmt::join(others, ", ")));
}

}  // namespace

bool is_card(const Json& json) {
  if (const Json& spec = member(json, "spec"); spec.is_string())
    return spec.get_ref<const std::string&>().starts_with("chara_card");
  const Json& fields = fields_of(json);
  return std::ranges::any_of(
             std::array{"first_mes", "personality", "mes_example", "scenario", "char_persona"},
             [&](const char* name) { return fields.contains(name); }) ||
         (fields.contains("name") && fields.contains("description") && !fields.contains("entries"));
}

Card read_card(const Json& json, Report& report) {
  Loose fields(fields_of(json), report);
  const auto text = [&](const char* label, Loose::Names names) {
    std::string value(trim(fields.text(names)));
    if (!value.empty()) report.use(label);
    return value;
  };
  Card card;
  card.name = text("The name", {"name", "char_name"});
  card.nickname = text("The nickname, for {{char}}", {"nickname"});
  card.description = text("The description", {"description", "char_persona"});
  card.personality = text("The personality", {"personality"});
  card.scenario = text("The scenario", {"scenario", "world_scenario"});
  card.examples = text("The example dialogue", {"mes_example", "example_dialogue"});
  card.system_prompt = text("The system prompt", {"system_prompt"});
  card.post_history = text("The post-history instructions", {"post_history_instructions"});
  if (card.name.empty()) card.name = trim(Loose(json, report).text({"name"}));
  if (card.name.empty() && card.description.empty())
    throw Error("The card has neither a name nor a description.");
  if (card.name.empty()) card.name = "Unnamed";

  card.greetings = fields.texts({"alternate_greetings"});
  if (const std::string first = fields.text({"first_mes", "char_greeting"}); !trim(first).empty())
    card.greetings.insert(card.greetings.begin(), first);
  if (!card.greetings.empty()) report.use(fmt::format("Greetings: {}", card.greetings.size()));
  read_extensions(fields.raw({"extensions"}), card, report);
  const Json& lore = fields.raw({"character_book"});
  if (lore.is_object()) card.lore = read_lorebook(lore, report);
  if (!lore.is_object() && !lore.is_null())
    report.leave(fmt::format("\"character_book\": {} is not a lorebook", excerpt(lore)));

  card.creator = fields.text({"creator"});
  card.version = fields.text({"character_version"});
  card.creator_notes = fields.text({"creator_notes", "creatorcomment"});
  card.tags = fields.texts({"tags"});
  if (!card.creator_notes.empty())
    report.leave("The creator's notes: they are for you, and never go to the model");
  if (fields.raw({"assets"}).size() > (portrait_path(json).empty() ? 0U : 1U))
    report.leave("Assets other than a portrait inside the file. Nothing is fetched from the web");
  fields.raw({"spec", "spec_version", "avatar"});
  if (const auto others = fields.unread(); !others.empty())
    report.leave(fmt::format("Other fields: {}", fmt::join(others, ", ")));
  return card;
}

std::string portrait_path(const Json& json) {
  std::string path;
  for (const Json& asset : member(fields_of(json), "assets")) {
    if (member(asset, "type") != "icon" || !member(asset, "uri").is_string()) continue;
    const std::string uri = asset["uri"];
    // The card specification spells "embeded" with one d.
    const bool inside = uri.starts_with("embeded://") || uri.starts_with("embedded://");
    if (inside && (path.empty() || member(asset, "name") == "main")) path = uri.substr(uri.find("//") + 2);
  }
  return path;
}

}  // namespace seeit
