#include "store/import_store.h"

#include "store/database.h"
#include "store/query.h"

namespace seeit {
namespace {

const std::string kRows =
    "SELECT id, kind, name, file_name, report, length(portrait) > 0, conversation FROM imports ";

Error not_there(const std::string& id) {
  return {Error::Kind::kNotFound,
          fmt::format("The imported file {} is not here. Import it again, or leave it out under Roleplay.",
                      excerpt(id))};
}

ImportRow row_in(const SQLite::Statement& row) {
  const Json report = json_in(row, 4);
  return {row.getColumn(0).getString(),
          row.getColumn(1).getString(),
          row.getColumn(2).getString(),
          row.getColumn(3).getString(),
          field<std::vector<std::string>>(report, "used"),
          field<std::vector<std::string>>(report, "unused"),
          row.getColumn(5).getInt() != 0,
          row.getColumn(6).isNull() ? std::nullopt : std::optional(row.getColumn(6).getInt())};
}

}  // namespace

std::vector<ImportRow> ImportStore::list() const {
  return with_database(database_, [](const SQLite::Database& database) {
    std::vector<ImportRow> rows;
    for (auto found = query(database, (kRows + "ORDER BY rowid DESC").c_str()); found.executeStep();)
      rows.push_back(row_in(found));
    return rows;
  });
}

std::optional<ImportRow> ImportStore::find(const std::string& id) const {
  return with_database(database_, [&](const SQLite::Database& database) {
    auto found = query(database, (kRows + "WHERE id = ?").c_str(), id);
    return found.executeStep() ? std::optional(row_in(found)) : std::nullopt;
  });
}

std::string ImportStore::read(const std::string& id, Part part) const {
  constexpr std::array kColumns = {"source", "original", "portrait"};
  return with_database(database_, [&](const SQLite::Database& database) {
    auto found = query(
        database, fmt::format("SELECT {} FROM imports WHERE id = ?", name_in(kColumns, part)).c_str(), id);
    if (!found.executeStep()) throw not_there(id);
    return found.getColumn(0).getString();
  });
}

void ImportStore::save(const ImportRow& row, std::string_view source, std::string_view original,
                       std::string_view portrait) const {
  with_database(database_, [&](const SQLite::Database& database) {
    auto insert =
        query(database,
              "REPLACE INTO imports (id, kind, name, file_name, report, conversation, source, "
              "portrait, original) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
              row.id, row.kind, row.name, row.file_name, dump({{"used", row.used}, {"unused", row.unused}}));
    if (row.conversation) insert.bind(6, *row.conversation);
    for (int place = 7; const std::string_view blob : {source, portrait, original})
      insert.bindNoCopy(place++, blob.empty() ? "" : blob.data(), static_cast<int>(blob.size()));
    insert.exec();
  });
}

void ImportStore::remove(const std::string& id) const {
  with_database(database_, [&](SQLite::Database& database) {
    if (query(database, "DELETE FROM imports WHERE id = ?", id).exec() == 0) throw not_there(id);
    database.exec("PRAGMA wal_checkpoint(TRUNCATE)");  // Or its text would linger in the log.
  });
}

}  // namespace seeit
