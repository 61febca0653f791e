// Imported files, personas, diagnosis, and the key for the user's own client.
#include "sampling/dials_json.h"
#include "server/routes/route.h"
#include "wall/roleplay/diagnosis.h"

namespace seeit {
namespace {

std::string id_in(const Call& call) {
  return field<std::string>(call.body, "id");
}

http::Response list(const Call& call) {
  call.held = call.api.loader.current();
  return reply(call.api.collection.list(call.held ? &call.held->wall.counter() : nullptr));
}

http::Response import_file(const Call& call) {
  const std::string name = show_bytes(http::percent_decoded(call.request.parameter("name")));
  return reply(call.api.collection.import(call.request.body, name.empty() ? "Imported" : name), 201);
}

http::Response original(const Call& call) {
  return {.content_type = "application/octet-stream",
          .body = call.api.collection.original(id_in(call)),
          .headers = {{"Content-Disposition", "attachment"}}};
}

http::Response portrait(const Call& call) {
  auto [type, bytes] = call.api.collection.portrait(std::string(call.request.parameter("id")));
  return {.content_type = std::string(type),
          .body = std::move(bytes),
          .headers = {{"Cache-Control", "private, max-age=60"}}};
}

void remove_file(const Call& call) {
  call.api.collection.remove(id_in(call));
}

void save_persona(const Call& call) {
  call.api.collection.save_persona(field<std::string>(call.body, "name"),
                                   field<std::string>(call.body, "text", ""));
}

void remove_persona(const Call& call) {
  call.api.collection.save_persona(field<std::string>(call.body, "name"), std::nullopt);
}

http::Response diagnose_chat(const Call& call) {
  DiagnosisPlan plan{.last = call.id(), .book = call.asking("")};
  plan.tokens = field_between(call.body, "tokens", 1, DiagnosisPlan::kMaxTokens).value_or(plan.tokens);
  if (member(call.body, "settings").is_null()) plan.settings.emplace_back();
  for (const Json& dials : member(call.body, "settings"))
    plan.settings.push_back(dials.is_null() ? std::nullopt : std::optional(read_dials(dials)));
  return reply(diagnose(call.wall(), plan));
}

http::Response describe_client(const Call& call) {
  return reply({{"url", call.api.gate.client_url()}, {"key", call.api.client_key.get()}});
}

void renew_key(const Call& call) {
  call.api.client_key.renew();
}

}  // namespace

std::vector<Route> roleplay_routes() {
  return {
      {"GET", "/api/imports", list, {}, true},
      {"POST", "/api/imports", import_file, {}, true, true},
      {"GET", "/api/imports/portrait", portrait},
      {"POST", "/api/imports/original", original, {"id"}, true},
      {"POST", "/api/imports/delete", done<remove_file>, {"id"}},
      {"POST", "/api/personas", done<save_persona>, {"name", "text"}},
      {"POST", "/api/personas/delete", done<remove_persona>, {"name"}},
      {"POST",
       "/api/answers/{id}/diagnose",
       diagnose_chat,
       {"settings", "tokens", "system", "thinking", "book"},
       true},
      {"GET", "/api/client", describe_client},
      {"POST", "/api/client/renew", done<renew_key>},
  };
}

}  // namespace seeit
