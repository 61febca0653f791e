#include "wall/roleplay/collection.h"

#include "book/imports/card_file.h"
#include "sampling/dials_json.h"
#include "store/preset_store.h"
#include "store/setting_store.h"
#include "support/crypto.h"
#include "support/embedded.h"

namespace seeit {
namespace {

constexpr std::array kBuiltIn = {"odile", "tock"};
constexpr const char* kPersonas = "personas";
constexpr std::size_t kMaxKeptRead = 256;
constexpr std::size_t kShownBytes = 600;

std::optional<std::string_view> built_in(const std::string& id, const char* extension) {
  return embedded_file(fmt::format("characters/{}.{}", id, extension));
}

Json describe_card(const Card& card) {
  return {{"called", card.called()},
          {"about",
           whole_characters(card.creator_notes.empty() ? card.description : card.creator_notes, kShownBytes)},
          {"creator", card.creator},
          {"tags", card.tags},
          {"greetings", card.greetings.size()},
          {"entries", card.lore.entries.size()}};
}

}  // namespace

std::shared_ptr<const Imported> Collection::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = read_.find(id); known != read_.end()) return known->second;
  const auto ours = built_in(id, "json");
  Imported imported = read_source(
      parse_json(ours ? std::string(*ours) : store_.read(id, ImportStore::Part::kSource), id), id);
  imported.source = {};
  if (read_.size() == kMaxKeptRead) read_.clear();
  return read_[id] = std::make_shared<Imported>(std::move(imported));
}

Json Collection::import(std::string_view file, const std::string& file_name) {
  Imported imported = read_import(file, file_name);
  const std::string source = dump(imported.source);
  const std::string cleaned = imported.had_secrets ? imported.source.dump(4) : "";
  ImportRow row{.id = sha256_hex(source).substr(0, 16),
                .kind = std::string(imported.kind()),
                .file_name = fs::path(file_name).filename(),
                .has_portrait = !imported.portrait.empty()};
  if (auto* chat = std::get_if<ForeignChat>(&imported.content)) {
    row.conversation = store_chat(*chat, imported.report);
    row.id = fmt::format("chat-{}", *row.conversation);
  }
  if (std::holds_alternative<ForeignPreset>(imported.content)) save_dials(imported);
  row.name = imported.name;
  row.report = to_json(imported.report);
  try {
    // The same card may come as JSON after it came with its picture.
    const std::vector<ImportRow> rows = store_.list();
    const auto same = std::ranges::find(rows, row.id, &ImportRow::id);
    if (same != rows.end() && same->has_portrait && !row.has_portrait) return describe(*same, nullptr);
    store_.save(row, source, imported.had_secrets ? cleaned : file, imported.portrait);
  } catch (const Error&) {
    if (row.conversation) library_.remove(*row.conversation);
    throw;
  }
  return describe(row, nullptr);
}

ConversationId Collection::store_chat(ForeignChat& chat, Report& report) const {
  Setup setup;
  Play& play = setup.play.emplace(Play{.greeting = -1});
  if (!chat.user.empty()) play.user = chat.user;
  for (const ImportRow& row : store_.list()) {
    if (row.kind == "character" && row.name == chat.character && !play.character) play.character = row.id;
  }
  if (play.character) report.use(fmt::format("{}'s card, from your library", chat.character));
  if (!play.character)
    report.leave("No card in your library has this character's name. Choose one under Roleplay");
  const auto shared = std::make_shared<const Setup>(std::move(setup));
  for (auto& [id, answer] : chat.conversation.answers) answer.setup = shared;
  return library_.add(chat.conversation);
}

// Under a name that takes no other preset's place.
void Collection::save_dials(Imported& preset) const {
  const PresetStore saved(library_.database());
  const std::vector<Preset> others = saved.list();
  const Dials& dials = std::get<ForeignPreset>(preset.content).dials;
  const auto is_taken = [&](const Preset& other) {
    return other.name == preset.name && other.dials != dials;
  };
  const std::string name = preset.name;
  for (int number = 2; std::ranges::any_of(others, is_taken); ++number)
    preset.name = fmt::format("{} ({})", name, number);
  saved.save({preset.name, dials});
}

void Collection::remove(const std::string& id) {
  store_.remove(id);
  const std::scoped_lock lock(mutex_);
  read_.erase(id);
}

Json Collection::describe(const ImportRow& row, const TokenCounter* counter) const {
  Json json = {{"id", row.id},
               {"kind", row.kind},
               {"name", row.name},
               {"file_name", row.file_name},
               {"portrait", row.has_portrait},
               {"conversation", or_null(row.conversation)}};
  json.update(row.report);
  if (row.conversation) return json;
  try {
    const std::shared_ptr<const Imported> imported = find(row.id);
    if (const auto* lore = std::get_if<Lorebook>(&imported->content)) json["entries"] = lore->entries.size();
    if (const auto* preset = std::get_if<ForeignPreset>(&imported->content))
      json.update({{"dials", to_json(preset->dials)},
                   {"context", or_null(preset->context)},
                   {"has_prompts", preset->prompts.has_value()}});
    if (const auto* card = std::get_if<Card>(&imported->content)) {
      json.update(describe_card(*card));
      if (counter == nullptr) return json;
      const CardCost cost = cost_of(imported, *counter);
      json["cost"] = {{"permanent", cost.permanent}, {"temporary", cost.temporary}};
    }
  } catch (const Error& failure) {
    json["problem"] = failure.what();  // The others still work, and this one can be deleted.
  }
  return json;
}

Json Collection::list(const TokenCounter* counter) const {
  Json json = {{"files", Json::array()}, {"personas", Json::object()}, {"problem", nullptr}};
  try {
    for (const ImportRow& row : store_.list()) json["files"].push_back(describe(row, counter));
    if (Json personas = SettingStore(library_.database()).find(kPersonas); personas.is_object())
      json["personas"] = std::move(personas);
  } catch (const Error& failure) {
    json["problem"] = failure.what();
  }
  for (const char* id : kBuiltIn) {
    const auto card = find(id);
    json["files"].push_back(
        describe({id, "character", card->name, "", to_json(card->report), true}, counter));
  }
  return json;
}

Cast Collection::cast_of(const Play& play) const {
  Cast cast;
  const auto add = [&](const std::string& id, std::string_view kind) {
    if (cast.emplace_back(find(id))->kind() != kind)
      throw Error("The imported file {} is no {}.", excerpt(id), kind);
  };
  if (play.character) add(*play.character, "character");
  for (const std::string& id : play.lorebooks) add(id, "lorebook");
  if (play.prompts) add(*play.prompts, "preset");
  return cast;
}

std::string Collection::original(const std::string& id) const {
  const auto ours = built_in(id, "json");
  return ours ? std::string(*ours) : store_.read(id, ImportStore::Part::kOriginal);
}

std::pair<std::string_view, std::string> Collection::portrait(const std::string& id) const {
  if (const auto ours = built_in(id, "svg")) return {"image/svg+xml", std::string(*ours)};
  std::string bytes = store_.read(id, ImportStore::Part::kPortrait);
  const std::string_view type = picture_type(bytes);
  if (type.empty()) throw Error(Error::Kind::kNotFound, "This card has no portrait.");
  return {type, std::move(bytes)};
}

void Collection::save_persona(const std::string& name, const std::optional<std::string>& text) {
  if (trim(name).empty()) throw Error("A persona needs a name.");
  const std::scoped_lock lock(mutex_);
  const SettingStore settings(library_.database());
  Json personas = settings.find(kPersonas);
  personas[name] = or_null(text);
  if (!text) personas.erase(name);
  settings.save(kPersonas, personas);
}

std::string Collection::export_chat(const Conversation& conversation, std::optional<AnswerId> last) const {
  if (!last) last = conversation.newest();
  if (!last) throw Error("This conversation has no answers yet.");
  const std::vector<const Answer*> path = conversation.path_to(last);
  const Setup setup = *library_.reader(conversation.id)(*path.front()).setup;
  ChatNames names{.greeting = setup.play ? "" : setup[PartKind::kGreeting].text};
  for (const Insert& insert : setup.inserts) {
    if (insert.kind == PartKind::kGreeting) names.greeting = insert.text;
  }
  if (setup.play) {
    names.user = setup.play->user;
    for (const Json listed = list(nullptr); const Json& file : listed["files"]) {
      if (file["id"] == or_null(setup.play->character)) names.character = file["name"];
    }
  }
  if (path.front()->is_imported()) names.character = field(path.front()->origin, "name", names.character);
  return write_chat_file(conversation, last, names);
}

}  // namespace seeit
