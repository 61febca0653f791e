#include "book/imports/other_chats.h"

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

Json line(bool is_user, Json text, Json name = {}) {
  return {{"name", std::move(name)}, {"is_user", is_user}, {"mes", std::move(text)}};
}

// Kobold Lite cuts its text into "actions" at any place. Marks in the text say who speaks from there on.
Json from_kobold_lite(const Json& json, Report& report) {
  Loose fields(json, report);
  Loose settings(fields.raw({"savedsettings"}), report);
  const std::string user = settings.text({"chatname"});
  const std::string others = settings.text({"chatopponent"});
  const std::string character = others.substr(0, others.find("||$||"));
  std::string story = fields.text({"prompt"});
  for (const std::string& action : fields.texts({"actions"})) story += action;
  Json lines = Json::array();
  bool is_user = false;
  static const Regex mark(R"(\{\{\[(?:INPUT|OUTPUT)(?:_END)?\]\}\})");
  mark.split(story, [&](std::string_view piece, bool is_mark) {
    if (is_mark) is_user = piece == "{{[INPUT]}}";
    if (!is_mark && !trim(piece).empty())
      lines.push_back(line(is_user, trim(piece), is_user ? user : character));
  });
  return lines;
}

Json from_cai_tools(const Json& histories) {
  Json lines = Json::array();
  for (const Json& history : histories) {
    if (!lines.empty()) lines.push_back(nullptr);
    for (const Json& message : member(history, "msgs")) {
      const Json& from = member(message, "src");
      lines.push_back(line(member(from, "is_human") == true, member(message, "text"), member(from, "name")));
    }
  }
  return lines;
}

// Each pair is a question and its answer. The greeting has no question.
Json from_webui(const Json& pairs) {
  Json lines = Json::array();
  for (const Json& pair : pairs) {
    for (std::size_t side = 0; pair.is_array() && side < std::min<std::size_t>(pair.size(), 2); ++side) {
      if (!pair[side].is_null() && pair[side] != Json("")) lines.push_back(line(side == 0, pair[side]));
    }
  }
  return lines;
}

}  // namespace

std::optional<Json> translate_chat(const Json& json, Report& report) {
  if (json.contains("savedsettings")) return from_kobold_lite(json, report);
  if (json.contains("histories")) return from_cai_tools(member(json["histories"], "histories"));
  for (const char* name : {"data_visible", "visible"}) {
    if (member(json, name).is_array()) return from_webui(json[name]);
  }
  Json lines = Json::array();
  if (member(json, "type") == "risuChat") {
    for (const Json& message : member(member(json, "data"), "message"))
      lines.push_back(
          line(member(message, "role") == "user", member(message, "data"), member(message, "name")));
    return lines;
  }
  const Json& agnai = member(json, "messages");
  if (!agnai.is_array() || agnai.empty() || !agnai[0].contains("msg")) return std::nullopt;
  for (const Json& message : agnai)
    lines.push_back(line(!Loose(message, report).text({"userId"}).empty(), member(message, "msg")));
  return lines;
}

}  // namespace seeit
