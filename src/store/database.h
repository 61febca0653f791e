#pragma once

#include <SQLiteCpp/Database.h>

#include <chrono>
#include <filesystem>

#include "support/error.h"

namespace seeit {

// How long a write waits for another program to let go of the database.
constexpr std::chrono::milliseconds kLockPatience{2000};

// Opens the user's database, making it or bringing its schema up to date. One from a newer version is
// refused and left as it is.
SQLite::Database open_database(const std::filesystem::path& path);

// Says in plain words why SQLite failed.
Error database_error(const std::filesystem::path& path, const SQLite::Exception& failure);

// Each call has its own connection, so any thread or process may make one.
template <class Use>
auto with_database(const std::filesystem::path& path, Use use) {
  try {
    SQLite::Database database = open_database(path);
    return use(database);
  } catch (const SQLite::Exception& failure) {
    throw database_error(path, failure);
  }
}

}  // namespace seeit
