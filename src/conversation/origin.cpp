#include "conversation/origin.h"

namespace seeit {
namespace {

Json client_json(const ClientOrigin& client) {
  Json json = {{"from", "client"},
               {"endpoint", client.endpoint},
               {"no_effect", Json::array()},
               {"fell_out", {{"count", client.fell_out.count}, {"texts", Json::array()}}}};
  for (const IdleFields& idle : client.no_effect)
    json["no_effect"].push_back({{"fields", idle.fields}, {"why", idle.why}});
  if (!client.passed_on.empty())
    json.update({{"passed_on", client.passed_on}, {"hides_funnel", client.hides_funnel}});
  for (const Message& gone : client.fell_out.first_texts)
    json["fell_out"]["texts"].push_back({{"role", gone.role}, {"text", gone.content}});
  return json;
}

Json imported_json(const ImportedOrigin& imported) {
  Json json = {{"from", "sillytavern"}, {"before", Json::array()}};
  for (const ImportedMessage& message : imported.before) {
    Json& line = json["before"].emplace_back(Json{{"send_date", message.send_date}});
    if (message.name) line["name"] = *message.name;
    if (message.is_user) line["is_user"] = *message.is_user;
    if (message.is_system) line["is_system"] = *message.is_system;
    if (message.text) line["mes"] = *message.text;
  }
  if (imported.name) json["name"] = *imported.name;
  if (imported.swipe) json["swipe"] = *imported.swipe;
  if (imported.unanswered) {
    json["unanswered"] = true;
  } else {
    json["send_date"] = imported.send_date;
  }
  return json;
}

ClientOrigin read_client(const Json& json) {
  const Json& fell_out = member(json, "fell_out");
  ClientOrigin client{.endpoint = field<std::string>(json, "endpoint", ""),
                      .fell_out = {.count = field<int>(fell_out, "count")},
                      .passed_on = field<std::vector<std::string>>(json, "passed_on", {}),
                      .hides_funnel = field(json, "hides_funnel", false)};
  for (const Json& idle : list_field(json, "no_effect"))
    client.no_effect.push_back(
        {field<std::vector<std::string>>(idle, "fields"), field<std::string>(idle, "why")});
  for (const Json& gone : list_field(fell_out, "texts"))
    client.fell_out.first_texts.push_back(
        {field<std::string>(gone, "role"), field<std::string>(gone, "text")});
  return client;
}

ImportedOrigin read_imported(const Json& json) {
  ImportedOrigin imported{.name = optional_field<std::string>(json, "name"),
                          .send_date = member(json, "send_date"),
                          .swipe = optional_field<int>(json, "swipe"),
                          .unanswered = field(json, "unanswered", false)};
  for (const Json& line : list_field(json, "before")) {
    imported.before.push_back({optional_field<std::string>(line, "name"),
                               optional_field<bool>(line, "is_user"), optional_field<bool>(line, "is_system"),
                               member(line, "send_date"), optional_field<std::string>(line, "mes")});
  }
  return imported;
}

}  // namespace

Json to_json(const Origin& origin) {
  if (const auto* client = std::get_if<ClientOrigin>(&origin)) return client_json(*client);
  if (const auto* imported = std::get_if<ImportedOrigin>(&origin)) return imported_json(*imported);
  return {};
}

Origin read_origin(const Json& json) {
  if (json.is_null()) return WallOrigin{};
  if (field<std::string>(json, "from") == "client") return read_client(json);
  return read_imported(json);
}

}  // namespace seeit
