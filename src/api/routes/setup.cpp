// The conversation's set-up, and what the user keeps for it: presets and the leash.
#include "api/asking_fields.h"
#include "api/study_fields.h"
#include "book/imports/preset_export.h"
#include "conversation/answer_json.h"
#include "sampling/dials_json.h"
#include "session/token_words.h"

namespace seeit {
namespace {

ApiReply get_setup(const Call& call) {
  call.model();  // The usual system prompt is the model's.
  return reply(to_json(call.app.setups.state()));
}

SetupChange change_in(const Json& body, const ImportedFiles& files) {
  SetupChange change{.reset = field(body, "reset", false),
                     .seed = optional_field<std::int64_t>(body, "seed"),
                     .system = optional_field<std::string>(body, "system"),
                     .usual_system = field(body, "usual_system", false),
                     .thinking = optional_field<bool>(body, "thinking"),
                     .raw = optional_field<bool>(body, "raw"),
                     .reading = optional_field<bool>(body, "reading")};
  if (const Json& dials = member(body, "dials"); !dials.is_null()) change.dials = read_dials(dials);
  if (change.dials) change.preset = files.preset_with(*change.dials);
  if (const Json& book = member(body, "book"); !book.is_null()) change.book = read_own_setup(book);
  // A file of the wrong kind is refused now, or it would spoil every later question.
  if (change.book && change.book->play)
    files.cast_of(*change.book->play, ImportedFiles::IfMissing::kLeaveOut);
  return change;
}

ApiReply change_setup(const Call& call) {
  call.model();
  SetupChange change = change_in(call.body, call.app.files);
  change.edits = edits_in(call);
  change.client_edits = edits_in(call, "client_edits");
  if (const Json& next = member(call.body, "next_chat"); !next.is_null()) {
    require_fields(next, "next_chat", {"book", "dials"});
    const SetupState prepared = call.app.setups.prepare_next_chat(change_in(next, call.app.files));
    if (call.body.size() == 1) return reply(to_json(prepared));
  }
  return reply(to_json(call.app.setups.change(change)));
}

ApiReply describe_dial_table(const Call& /*call*/) {
  return reply(describe_dials());
}

CarriedDials dials_for_model(const SavedPreset& preset, const Vocabulary& vocabulary) {
  if (preset.words) return carry_tokens_over(preset.dials, *preset.words, vocabulary);
  if (preset.dials.banned_tokens.empty() && preset.dials.logit_bias.empty()) return {preset.dials};
  return {preset.dials,
          "This preset bans or biases tokens by number, and does not say for which model. Check them under "
          "More dials, and save it again."};
}

ApiReply list_presets(const Call& call) {
  Json list = Json::array();
  const auto add = [&](const std::string& name, const CarriedDials& carried, bool saved) {
    list.push_back({{"name", name},
                    {"dials", to_json(carried.dials)},
                    {"saved", saved},
                    {"notice", or_null(carried.notice)}});
  };
  const Engine& engine = call.engine();
  for (const Preset& preset : usual_presets()) add(preset.name, {preset.dials}, false);
  if (const auto& dials = engine.info().makers_dials) add("Model maker's", {*dials}, false);
  Json problem;
  try {
    for (const SavedPreset& preset : call.app.presets.list())
      add(preset.name, dials_for_model(preset, engine.tokenizer()), true);
  } catch (const Error& failure) {
    problem = failure.what();  // The built-in presets still work.
  }
  return reply({{"presets", std::move(list)}, {"problem", std::move(problem)}});
}

void save_preset(const Call& call) {
  SavedPreset preset{{field<std::string>(call.body, "name"), read_dials(member(call.body, "dials"))}};
  if (const LoadedModel* model = call.model_if_any())
    preset.words = words_in(preset.dials, model->engine->tokenizer());
  call.app.presets.save(preset);
}

void remove_preset(const Call& call) {
  call.app.presets.remove(field<std::string>(call.body, "name"));
}

ApiReply export_dials(const Call& call) {
  const auto base = optional_field<std::string>(call.body, "base");
  const auto [file, notes] = export_preset(read_dials(member(call.body, "dials")),
                                           base ? call.app.files.preset_source(*base) : Json());
  return reply({{"file", file.dump(4)}, {"notes", notes}});
}

ApiReply get_leash(const Call& call) {
  call.model();
  Json json = {{"leash", to_json(kUsualLeash)}, {"usual", to_json(kUsualLeash)}, {"problem", nullptr}};
  try {
    json["leash"] = to_json(saved_leash(call).value_or(kUsualLeash));
  } catch (const Error& failure) {
    json["problem"] = failure.what();
  }
  return reply(json);
}

void set_leash(const Call& call) {
  save_leash(call, read_leash(call.body));
}

}  // namespace

std::vector<Route> setup_routes() {
  return {
      {"GET", "/api/setup", get_setup},
      {"POST", "/api/setup", change_setup},
      {"GET", "/api/dials", describe_dial_table},
      {"GET", "/api/presets", list_presets},
      {"POST", "/api/presets", done<save_preset>},
      {"POST", "/api/presets/delete", done<remove_preset>},
      {"POST", "/api/presets/export", export_dials},
      {"GET", "/api/leash", get_leash},
      {"POST", "/api/leash", done<set_leash>},
  };
}

}  // namespace seeit
