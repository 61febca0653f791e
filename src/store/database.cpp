#include "store/database.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <array>

#include "support/files.h"

namespace seeit {
namespace {

// Step n takes the schema from version n to n + 1. A released step never changes.
constexpr std::array kMigrations = {
    "CREATE TABLE presets (name TEXT PRIMARY KEY, dials TEXT NOT NULL) STRICT",

    R"(CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    CREATE TABLE conversations (id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL,
      changed_ms INTEGER NOT NULL) STRICT;
    CREATE TABLE answers (conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
      id INTEGER NOT NULL, dials TEXT NOT NULL, outline TEXT NOT NULL, PRIMARY KEY (conversation, id)) STRICT;
    CREATE TABLE prompts (conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
      answer INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (conversation, answer)) STRICT;
    CREATE TABLE tokens (conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
      answer INTEGER NOT NULL, position INTEGER NOT NULL, record BLOB NOT NULL,
      PRIMARY KEY (conversation, answer, position)) STRICT;
    CREATE TABLE notes (conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
      id INTEGER NOT NULL, record TEXT NOT NULL, PRIMARY KEY (conversation, id)) STRICT)",

    // The large values come last, so that listing never reads past them.
    R"(CREATE TABLE imports (id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL,
      file_name TEXT NOT NULL, report TEXT NOT NULL,
      conversation INTEGER REFERENCES conversations ON DELETE CASCADE,
      source BLOB NOT NULL, portrait BLOB NOT NULL, original BLOB NOT NULL) STRICT)",

    R"(ALTER TABLE conversations ADD COLUMN shown INTEGER;
    ALTER TABLE conversations ADD COLUMN setup TEXT;
    ALTER TABLE presets ADD COLUMN words TEXT)",
    R"(CREATE TABLE findings (id INTEGER PRIMARY KEY AUTOINCREMENT,
         conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
         place INTEGER NOT NULL, step INTEGER NOT NULL, record TEXT NOT NULL) STRICT;
       CREATE INDEX findings_in_order ON findings (conversation, place))",
};

int schema_version(SQLite::Database& database, const std::filesystem::path& path) {
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > std::ssize(kMigrations)) {
    throw Error("{} was written by a newer See It Think. Upgrade, or set SEEIT_HOME to another folder.",
                path.string());
  }
  return version;
}

std::string cause_of(const SQLite::Exception& failure) {
  switch (failure.getErrorCode()) {
    case SQLITE_FULL:
      return "the disk is full. Free some space";
    case SQLITE_IOERR:
      return "the disk refused a read or a write. It may be full, or over a quota";
    case SQLITE_BUSY:
      return "another program is keeping it locked";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return "it is damaged. Move it away to start a new one";
    default:
      return failure.what();
  }
}

}  // namespace

SQLite::Database open_database(const std::filesystem::path& path) {
  std::error_code failure;
  std::filesystem::create_directories(path.parent_path(), failure);
  if (failure) throw Error("Cannot make the folder {}: {}.", path.parent_path().string(), failure.message());
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                            static_cast<int>(kLockPatience.count()));
  // The database holds private chats and the room's key. SQLite gives its new files the database's own mode.
  for (const char* ending : {"", "-wal", "-shm"}) make_private(path.string() + ending);
  database.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL");
  if (schema_version(database, path) == std::ssize(kMigrations)) return database;

  database.exec("PRAGMA journal_mode = WAL");  // So that a long export never holds up an answer's saving.
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  for (std::size_t step = schema_version(database, path); step < kMigrations.size(); ++step)
    database.exec(kMigrations.at(step));
  database.exec(fmt::format("PRAGMA user_version = {}", kMigrations.size()));
  transaction.commit();
  return database;
}

Error database_error(const std::filesystem::path& path, const SQLite::Exception& failure) {
  return Error("Cannot use {}: {}.", path.string(), cause_of(failure));
}

}  // namespace seeit
