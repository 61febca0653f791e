#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>

namespace seeit {

// Opens the user's database, making it or bringing its schema up to date. One from a newer version is
// refused and left as it is.
SQLite::Database open_database(const std::filesystem::path& path);

}  // namespace seeit
