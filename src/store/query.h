#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/VariadicBind.h>

#include "support/json.h"

namespace seeit {

// A statement with its values bound.
template <class... Values>
SQLite::Statement query(const SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  if constexpr (sizeof...(values) > 0) SQLite::bind(statement, values...);
  return statement;
}

inline Json json_in(const SQLite::Statement& row, int column) {
  return parse_json(row.getColumn(column).getString(), "A row of the database");
}

}  // namespace seeit
