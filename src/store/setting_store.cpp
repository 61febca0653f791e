#include "store/setting_store.h"

#include "store/database.h"
#include "store/query.h"

namespace seeit {

Json SettingStore::find(const std::string& name) const {
  return with_database(database_, [&](const SQLite::Database& database) {
    auto row = query(database, "SELECT value FROM settings WHERE name = ?", name);
    return row.executeStep() ? json_in(row, 0) : Json();
  });
}

void SettingStore::save(const std::string& name, const Json& value) const {
  with_database(database_, [&](const SQLite::Database& database) {
    query(database, "REPLACE INTO settings VALUES (?, ?)", name, dump(value)).exec();
  });
}

}  // namespace seeit
