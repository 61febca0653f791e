#include "store/preset_store.h"

#include "sampling/dials_json.h"
#include "store/database.h"
#include "store/query.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxNameBytes = 200;

}  // namespace

std::vector<Preset> PresetStore::list() const {
  return with_database(database_, [](const SQLite::Database& database) {
    std::vector<Preset> presets;
    for (auto rows = query(database, "SELECT name, dials FROM presets ORDER BY name"); rows.executeStep();)
      presets.push_back({rows.getColumn(0).getString(), read_dials(json_in(rows, 1))});
    return presets;
  });
}

void PresetStore::save(const Preset& preset) const {
  if (preset.name.find_first_not_of(' ') == std::string::npos || preset.name.size() > kMaxNameBytes) {
    throw Error("A preset needs a name of 1 to {} bytes.", kMaxNameBytes);
  }
  with_database(database_, [&](const SQLite::Database& database) {
    query(database, "REPLACE INTO presets VALUES (?, ?)", preset.name, dump(to_json(preset.dials))).exec();
  });
}

void PresetStore::remove(const std::string& name) const {
  with_database(database_, [&](const SQLite::Database& database) {
    if (query(database, "DELETE FROM presets WHERE name = ?", name).exec() == 0)
      throw Error(Error::Kind::kNotFound, fmt::format("There is no saved preset {}.", excerpt(name)));
  });
}

}  // namespace seeit
