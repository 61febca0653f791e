#include "store/database.h"

#include <SQLiteCpp/Transaction.h>

#include <array>

#include "support/error.h"

namespace seeit {
namespace {

constexpr int kBusyTimeoutMs = 2000;

// Step n takes the schema from version n to n + 1. A released step never changes.
constexpr std::array kMigrations = {
    "CREATE TABLE presets (name TEXT PRIMARY KEY, dials TEXT NOT NULL) STRICT",
};

int schema_version(SQLite::Database& database) {
  return database.execAndGet("PRAGMA user_version").getInt();
}

}  // namespace

SQLite::Database open_database(const std::filesystem::path& path) {
  std::filesystem::create_directories(path.parent_path());
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kBusyTimeoutMs);
  if (schema_version(database) == std::ssize(kMigrations)) return database;

  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  const int version = schema_version(database);
  if (version > std::ssize(kMigrations)) {
    throw Error("{} was written by a newer See It Think. Upgrade, or set SEEIT_HOME to another folder.",
                path.string());
  }
  for (std::size_t step = version; step < kMigrations.size(); ++step) database.exec(kMigrations.at(step));
  database.exec(fmt::format("PRAGMA user_version = {}", kMigrations.size()));
  transaction.commit();
  return database;
}

}  // namespace seeit
