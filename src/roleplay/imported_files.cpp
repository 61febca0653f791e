#include "roleplay/imported_files.h"

#include "book/imports/card_file.h"
#include "store/preset_store.h"
#include "support/crypto.h"
#include "support/embedded.h"

namespace seeit {
namespace {

constexpr std::array kBuiltIn = {"odile", "tock"};
constexpr std::size_t kMaxKeptWhole = 256;
constexpr std::size_t kShownBytes = 600;

std::optional<std::string_view> built_in(const std::string& id, const char* extension) {
  return embedded_file(fmt::format("characters/{}.{}", id, extension));
}

FileFacts facts_in(const Imported& file) {
  if (const auto* card = std::get_if<Card>(&file.content)) {
    const std::string& about = card->creator_notes.empty() ? card->description : card->creator_notes;
    return CardFacts{card->called(),         std::string(whole_characters(about, kShownBytes)),
                     card->creator,          card->tags,
                     card->greetings.size(), card->lore.entries.size()};
  }
  if (const auto* lore = std::get_if<Lorebook>(&file.content)) return LorebookFacts{lore->entries.size()};
  if (const auto* preset = std::get_if<ForeignPreset>(&file.content))
    return PresetFacts{preset->dials, preset->context, preset->prompts.has_value()};
  return ChatFacts{};
}

ImportRow row_for(std::string id, const Imported& file, const std::string& file_name) {
  return {.id = std::move(id),
          .kind = std::string(file.kind()),
          .name = file.name,
          .file_name = fs::path(file_name).filename(),
          .used = file.report.used,
          .unused = file.report.unused,
          .has_portrait = !file.portrait.empty()};
}

}  // namespace

std::string file_id(std::string_view source) {
  return sha256_hex(source).substr(0, 16);
}

std::shared_ptr<const Imported> ImportedFiles::read(const std::string& id) const {
  const Lock lock(mutex_);
  if (const auto known = whole_.find(id); known != whole_.end()) return known->second;
  const auto ours = built_in(id, "json");
  Imported imported = read_source(
      parse_json(ours ? std::string(*ours) : store_.read(id, ImportStore::Part::kSource), id), id);
  imported.source = {};
  if (whole_.size() == kMaxKeptWhole) whole_.clear();
  return whole_[id] = std::make_shared<Imported>(std::move(imported));
}

ListedFile ImportedFiles::import(std::string_view file, const std::string& file_name) {
  Imported imported = read_import(file, file_name);
  const std::string source = dump(imported.source);
  const std::string cleaned = imported.had_secrets ? imported.source.dump(4) : "";
  std::optional<ConversationId> conversation;
  if (auto* chat = std::get_if<ForeignChat>(&imported.content))
    conversation = store_chat(*chat, imported.report);
  if (std::holds_alternative<ForeignPreset>(imported.content)) save_dials(imported);
  ImportRow row =
      row_for(conversation ? fmt::format("chat-{}", *conversation) : file_id(source), imported, file_name);
  row.conversation = conversation;
  const auto earlier =
      row.kind == "lorebook" ? name_beside_earlier_versions(row) : std::vector<std::string>();
  try {
    // The same card may come as JSON after it came with its picture.
    if (const auto same = store_.find(row.id); same && same->has_portrait && !row.has_portrait)
      return {*same, facts_in(imported)};
    store_.save(row, source, imported.had_secrets ? cleaned : file, imported.portrait);
  } catch (const Error&) {
    if (conversation) conversations_.remove(*conversation);
    throw;
  }
  return {std::move(row), facts_in(imported), earlier};
}

// An edited lorebook is a new file, since saved chats still need the old one. It becomes "Name (2)".
std::vector<std::string> ImportedFiles::name_beside_earlier_versions(ImportRow& lorebook) const {
  const std::string name = lorebook.name;
  std::vector<std::string> earlier;
  std::set<std::string> taken;
  for (const ImportRow& other : store_.list()) {
    const bool is_a_version = other.name == name || other.name.starts_with(name + " (");
    if (other.kind != "lorebook" || !is_a_version) continue;
    const std::string_view number = std::string_view(other.name).substr(name.size());
    if (number.find_first_not_of(" ()0123456789") != std::string_view::npos) continue;
    if (other.id == lorebook.id) {
      lorebook.name = other.name;
    } else {
      earlier.push_back(other.id);
      taken.insert(other.name);
    }
  }
  for (int number = 2; taken.contains(lorebook.name); ++number)
    lorebook.name = fmt::format("{} ({})", name, number);
  return earlier;
}

ConversationId ImportedFiles::store_chat(ForeignChat& chat, Report& report) const {
  Setup setup;
  Play& play = setup.play.emplace(Play{.greeting = -1});
  if (!chat.user.empty()) play.user = chat.user;
  for (const ImportRow& row : store_.list()) {
    if (row.kind == "character" && row.name == chat.character && !play.character) play.character = row.id;
  }
  for (const char* id : kBuiltIn) {
    if (read(id)->name == chat.character && !play.character) play.character = id;
  }
  if (play.character) report.use(fmt::format("{}'s card, from your library", chat.character));
  if (!play.character)
    report.leave("No card in your library has this character's name. Choose one under Roleplay");
  const auto shared = std::make_shared<const Setup>(std::move(setup));
  for (auto& [id, answer] : chat.conversation.answers) answer.setup = shared;
  return conversations_.add(chat.conversation);
}

// The dials are saved under a name that takes no other preset's place.
void ImportedFiles::save_dials(Imported& preset) const {
  const PresetStore saved(conversations_.database());
  const std::vector<SavedPreset> others = saved.list();
  const Dials& dials = std::get<ForeignPreset>(preset.content).dials;
  const auto is_taken = [&](const Preset& other) {
    return other.name == preset.name && other.dials != dials;
  };
  const std::string name = preset.name;
  for (int number = 2; std::ranges::any_of(others, is_taken); ++number)
    preset.name = fmt::format("{} ({})", name, number);
  saved.save({{preset.name, dials}});
}

void ImportedFiles::remove(const std::string& id) {
  store_.remove(id);
  const Lock lock(mutex_);
  whole_.erase(id);
  facts_.erase(id);
}

FileFacts ImportedFiles::facts_of(const std::string& id, const std::optional<CostCounter>& costs) const {
  const std::string model = costs ? costs->model : "";
  if (const Lock lock(mutex_); facts_.contains(id) && facts_.at(id).counted_by == model)
    return facts_.at(id).facts;
  try {
    const std::shared_ptr<const Imported> file = read(id);
    FileFacts facts = facts_in(*file);
    if (auto* card = std::get_if<CardFacts>(&facts); card != nullptr && costs)
      card->cost = cost_of(file, costs->counter);
    const Lock lock(mutex_);
    facts_[id] = {facts, model};
    return facts;
  } catch (const Error& failure) {
    return Unreadable{failure.what()};  // The others still work, and this one can be deleted.
  }
}

FileList ImportedFiles::list(const std::optional<CostCounter>& costs) const {
  FileList list;
  try {
    for (const ImportRow& row : store_.list())
      list.files.push_back({row, row.conversation ? ChatFacts{} : facts_of(row.id, costs)});
  } catch (const Error& failure) {
    list.problem = failure.what();
  }
  for (const char* id : kBuiltIn) {
    list.files.push_back({row_for(id, *read(id), ""), facts_of(id, costs)});
    list.files.back().row.has_portrait = true;
  }
  return list;
}

std::optional<std::string> ImportedFiles::name_of(const std::string& id) const {
  if (built_in(id, "json")) return read(id)->name;
  try {
    const std::optional<ImportRow> row = store_.find(id);
    return row ? std::optional(row->name) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // The wall says that the database cannot be read.
  }
}

Cast ImportedFiles::cast_of(const Play& play, IfMissing if_missing) const {
  Cast cast;
  const auto add = [&](const std::string& id, std::string_view kind) {
    if (if_missing == IfMissing::kLeaveOut && !name_of(id)) return;
    if (cast.emplace_back(read(id))->kind() != kind)
      throw Error("The imported file {} is no {}.", excerpt(id), kind);
  };
  if (play.character) add(*play.character, "character");
  for (const std::string& id : play.lorebooks) add(id, "lorebook");
  if (play.prompts) add(*play.prompts, "preset");
  return cast;
}

std::optional<std::string> ImportedFiles::preset_with(const Dials& dials) const {
  try {
    for (const ImportRow& row : store_.list()) {
      if (row.kind != "preset") continue;
      const std::shared_ptr<const Imported> file = read(row.id);
      const auto* preset = std::get_if<ForeignPreset>(&file->content);
      if (preset != nullptr && !preset->prompts && preset->dials == dials) return row.id;
    }
  } catch (const Error&) {
    return std::nullopt;  // The dials work without the database.
  }
  return std::nullopt;
}

Json ImportedFiles::preset_source(const std::string& id) const {
  if (read(id)->kind() != "preset") throw Error("The imported file {} is no preset.", excerpt(id));
  return parse_json(store_.read(id, ImportStore::Part::kSource), id);
}

std::string ImportedFiles::original(const std::string& id) const {
  const auto ours = built_in(id, "json");
  return ours ? std::string(*ours) : store_.read(id, ImportStore::Part::kOriginal);
}

std::pair<std::string_view, std::string> ImportedFiles::portrait(const std::string& id) const {
  if (const auto ours = built_in(id, "svg")) return {"image/svg+xml", std::string(*ours)};
  std::string bytes = store_.read(id, ImportStore::Part::kPortrait);
  const std::string_view type = picture_type(bytes);
  if (type.empty()) throw Error(Error::Kind::kNotFound, "This card has no portrait.");
  return {type, std::move(bytes)};
}

std::optional<CarriedFile> ImportedFiles::carry(const std::string& id) const {
  const std::optional<ImportRow> row = name_of(id) ? store_.find(id) : std::nullopt;
  if (!row) return std::nullopt;
  return CarriedFile{row->name, row->file_name, store_.read(id, ImportStore::Part::kSource),
                     store_.read(id, ImportStore::Part::kPortrait)};
}

// Only the JSON of a card travels, so that stands in for its original, under a name that says what it is.
void ImportedFiles::receive(const CarriedFile& file, const Imported& read) const {
  ImportRow row = row_for(file_id(file.source), read, fs::path(file.file_name).replace_extension("json"));
  row.has_portrait = !picture_type(file.portrait).empty();
  if (!store_.find(row.id)) store_.save(row, file.source, file.source, row.has_portrait ? file.portrait : "");
}

}  // namespace seeit
