#include "store/preset_store.h"

#include <SQLiteCpp/Statement.h>

#include "sampling/dials_json.h"
#include "store/database.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxNameBytes = 200;

template <class Use>
void with_statement(const std::filesystem::path& path, const char* sql, Use use) {
  try {
    const SQLite::Database database = open_database(path);
    SQLite::Statement statement(database, sql);
    use(statement);
  } catch (const SQLite::Exception& failure) {
    throw Error("Cannot use the saved presets in {}: {}.", path.string(), failure.what());
  }
}

}  // namespace

std::vector<Preset> PresetStore::list() const {
  std::vector<Preset> presets;
  if (!std::filesystem::exists(database_)) return presets;
  with_statement(database_, "SELECT name, dials FROM presets ORDER BY name", [&](SQLite::Statement& rows) {
    while (rows.executeStep()) {
      presets.push_back({rows.getColumn(0).getString(),
                         read_dials(parse_json(rows.getColumn(1).getString(), "A saved preset"))});
    }
  });
  return presets;
}

void PresetStore::save(const Preset& preset) const {
  if (preset.name.find_first_not_of(' ') == std::string::npos || preset.name.size() > kMaxNameBytes) {
    throw Error("A preset needs a name of 1 to {} bytes.", kMaxNameBytes);
  }
  with_statement(database_, "REPLACE INTO presets VALUES (?, ?)", [&](SQLite::Statement& insert) {
    insert.bind(1, preset.name);
    insert.bind(2, dump(to_json(preset.dials)));
    insert.exec();
  });
}

void PresetStore::remove(const std::string& name) const {
  with_statement(database_, "DELETE FROM presets WHERE name = ?", [&](SQLite::Statement& erase) {
    erase.bind(1, name);
    if (erase.exec() == 0)
      throw Error(Error::Kind::kNotFound, fmt::format("There is no saved preset {}.", excerpt(name)));
  });
}

}  // namespace seeit
