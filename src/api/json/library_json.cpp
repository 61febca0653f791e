#include "api/json/library_json.h"

#include "sampling/dials_json.h"

namespace seeit {
namespace {

struct FactsJson {
  Json operator()(const ChatFacts&) const { return Json::object(); }
  Json operator()(const LorebookFacts& lore) const { return {{"entries", lore.entries}}; }
  Json operator()(const Unreadable& file) const { return {{"problem", file.problem}}; }
  Json operator()(const PresetFacts& preset) const {
    return {{"dials", to_json(preset.dials)},
            {"context", or_null(preset.context)},
            {"has_prompts", preset.has_prompts}};
  }
  Json operator()(const CardFacts& card) const {
    Json json = {{"called", card.called}, {"about", card.about},         {"creator", card.creator},
                 {"tags", card.tags},     {"greetings", card.greetings}, {"entries", card.entries}};
    if (card.cost) json["cost"] = {{"permanent", card.cost->permanent}, {"temporary", card.cost->temporary}};
    return json;
  }
};

}  // namespace

Json to_json(const std::vector<ListedConversation>& conversations) {
  Json list = Json::array();
  for (const ListedConversation& row : conversations) {
    list.push_back(
        {{"id", row.id},
         {"title", row.title},
         {"changed_ms", row.changed_ms},
         {"answers", row.answers},
         {"findings", row.findings},
         {"match", row.match ? Json{{"answer", row.match->answer}, {"text", row.match->text}} : Json()}});
  }
  return {{"conversations", std::move(list)}};
}

Json to_json(const ListedFile& file) {
  const ImportRow& row = file.row;
  Json json = {{"id", row.id},
               {"kind", row.kind},
               {"name", row.name},
               {"file_name", row.file_name},
               {"portrait", row.has_portrait},
               {"conversation", or_null(row.conversation)},
               {"used", row.used},
               {"unused", row.unused}};
  if (!file.earlier_versions.empty()) json["earlier_versions"] = file.earlier_versions;
  json.update(std::visit(FactsJson(), file.facts));
  return json;
}

Json to_json(const ImportResult& result) {
  if (const auto* lesson = std::get_if<ImportedLesson>(&result))
    return {{"kind", "lesson"}, {"name", lesson->name}};
  return to_json(std::get<ListedFile>(result));
}

}  // namespace seeit
