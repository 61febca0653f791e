#include "store/preset_store.h"

#include "sampling/dials_json.h"
#include "store/database.h"
#include "store/query.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxNameBytes = 200;

}  // namespace

std::vector<SavedPreset> PresetStore::list() const {
  return with_database(database_, [](const SQLite::Database& database) {
    std::vector<SavedPreset> presets;
    for (auto rows = query(database, "SELECT name, dials, words FROM presets ORDER BY name");
         rows.executeStep();) {
      presets.push_back({{rows.getColumn(0).getString(), read_dials(json_in(rows, 1))}});
      if (!rows.isColumnNull(2)) presets.back().words = read_words(json_in(rows, 2));
    }
    return presets;
  });
}

void PresetStore::save(const SavedPreset& preset) const {
  if (preset.name.find_first_not_of(' ') == std::string::npos || preset.name.size() > kMaxNameBytes) {
    throw Error("A preset needs a name of 1 to {} bytes.", kMaxNameBytes);
  }
  with_database(database_, [&](const SQLite::Database& database) {
    auto insert =
        query(database, "REPLACE INTO presets VALUES (?, ?, ?)", preset.name, dump(to_json(preset.dials)));
    if (preset.words) insert.bind(3, dump(words_record(*preset.words)));
    insert.exec();
  });
}

void PresetStore::remove(const std::string& name) const {
  with_database(database_, [&](const SQLite::Database& database) {
    if (query(database, "DELETE FROM presets WHERE name = ?", name).exec() == 0)
      throw Error(Error::Kind::kNotFound, fmt::format("There is no saved preset {}.", excerpt(name)));
  });
}

}  // namespace seeit
