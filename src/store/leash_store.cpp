#include "store/leash_store.h"

#include "conversation/answer_json.h"
#include "store/database.h"
#include "store/query.h"

namespace seeit {

std::optional<Leash> LeashStore::find(const std::string& model) const {
  return with_database(database_, [&](const SQLite::Database& database) {
    auto row = query(database, "SELECT leash FROM leashes WHERE model = ?", model);
    return row.executeStep() ? std::optional(read_leash(json_in(row, 0))) : std::nullopt;
  });
}

void LeashStore::save(const std::string& model, const Leash& leash) const {
  with_database(database_, [&](const SQLite::Database& database) {
    query(database, "REPLACE INTO leashes VALUES (?, ?)", model, dump(to_json(leash))).exec();
  });
}

}  // namespace seeit
