// Imported files, personas and diagnosis.
#include "api/asking_fields.h"
#include "api/json/diagnosis_json.h"
#include "api/json/library_json.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

std::string id_in(const Call& call) {
  return field<std::string>(call.body, "id");
}

ApiReply list_files(const Call& call) {
  std::optional<CostCounter> costs;
  if (const LoadedModel* model = call.model_if_any())
    costs.emplace(CostCounter{variant_of(model->engine->info()).identity(), model->asker.counter()});
  const FileList list = call.app.files.list(costs);
  Json json = {{"files", Json::array()}, {"personas", Json::object()}, {"problem", or_null(list.problem)}};
  for (const ListedFile& file : list.files) json["files"].push_back(to_json(file));
  if (!list.problem) json["personas"] = call.app.personas.list();
  return reply(json);
}

ApiReply import_any(const Call& call) {
  App& app = call.app;
  const std::string name = show_bytes(call.request.parameter("name"));
  const ImportResult result = import_file(call.request.body, name.empty() ? "Imported" : name,
                                          app.conversations, app.files, app.lessons);
  app.setups.look_for_files();
  return reply(to_json(result), 201);
}

ApiReply original(const Call& call) {
  return FileReply{"application/octet-stream", call.app.files.original(id_in(call)), ""};
}

ApiReply portrait(const Call& call) {
  auto [type, bytes] = call.app.files.portrait(call.request.parameter("id"));
  return FileReply{.type = std::string(type), .bytes = std::move(bytes), .may_be_cached = true};
}

void remove_file(const Call& call) {
  call.app.files.remove(id_in(call));
  call.app.setups.look_for_files();
}

void save_persona(const Call& call) {
  call.app.personas.save(field<std::string>(call.body, "name"), field<std::string>(call.body, "text", ""));
}

void remove_persona(const Call& call) {
  call.app.personas.save(field<std::string>(call.body, "name"), std::nullopt);
}

Task<JsonReply> diagnose_chat(const Call& call) {
  DiagnosisPlan plan{.last = call.id(), .book = AskingFields(call).asking("")};
  plan.tokens = field_between(call.body, "tokens", 1, DiagnosisPlan::kMaxTokens).value_or(plan.tokens);
  if (member(call.body, "settings").is_null()) plan.settings.emplace_back();
  for (const Json& dials : member(call.body, "settings"))
    plan.settings.push_back(dials.is_null() ? std::nullopt : std::optional(read_dials(dials)));
  co_return reply(to_json(co_await diagnose(call.engine(), call.app.session, call.asker(), plan)));
}

}  // namespace

std::vector<Route> roleplay_routes() {
  using enum Route::Kind;
  return {
      {"GET", "/api/imports", list_files, kSlow},
      {"POST", "/api/imports", import_any, kFile},
      {"GET", "/api/imports/portrait", portrait},
      {"POST", "/api/imports/original", original, kSlow},
      {"POST", "/api/imports/delete", done<remove_file>},
      {"POST", "/api/personas", done<save_persona>},
      {"POST", "/api/personas/delete", done<remove_persona>},
      {"POST", "/api/answers/{id}/diagnose", diagnose_chat},
  };
}

}  // namespace seeit
