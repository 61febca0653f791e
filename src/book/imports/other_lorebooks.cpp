#include "book/imports/other_lorebooks.h"

#include <initializer_list>
#include <utility>

namespace seeit {
namespace {

// Each pair is SillyTavern's name for a field, and where the other program keeps it.
using Places = std::initializer_list<std::pair<const char*, const char*>>;

Json translate(const Json& book, const char* list, Places places) {
  Json entries = Json::array();
  for (const Json& theirs : member(book, list)) {
    Json& ours = entries.emplace_back(Json{{"position", "before_char"}});
    for (const auto& [name, place] : places) {
      if (const Json::json_pointer pointer(place); theirs.contains(pointer)) ours[name] = theirs[pointer];
    }
  }
  return {{"name", member(book, "name")}, {"entries", std::move(entries)}};
}

}  // namespace

std::optional<Json> translate_lorebook(const Json& json) {
  if (json.contains("lorebookVersion")) {
    return translate(json, "entries",
                     {{"key", "/keys"},
                      {"content", "/text"},
                      {"comment", "/displayName"},
                      {"enabled", "/enabled"},
                      {"constant", "/forceActivation"},
                      {"order", "/contextConfig/budgetPriority"}});
  }
  if (member(json, "kind") == "memory") {
    return translate(json, "entries",
                     {{"key", "/keywords"},
                      {"content", "/entry"},
                      {"comment", "/name"},
                      {"enabled", "/enabled"},
                      {"order", "/weight"}});
  }
  if (member(json, "type") != "risu") return std::nullopt;
  return translate(json, "data",
                   {{"key", "/key"},
                    {"keysecondary", "/secondkey"},
                    {"selective", "/selective"},
                    {"content", "/content"},
                    {"comment", "/comment"},
                    {"constant", "/alwaysActive"},
                    {"order", "/insertorder"},
                    {"probability", "/activationPercent"}});
}

}  // namespace seeit
