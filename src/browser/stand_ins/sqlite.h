#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "browser/host.h"

// Stands in for as much of SQLiteCpp as src/store uses, on the host's SQLite. The build gives this file the
// names of that library's headers, so the names in it are that library's too.
// NOLINTBEGIN(readability-identifier-naming, *-convert-member-functions-to-static)
enum : std::uint8_t {
  SQLITE_BUSY = 5,
  SQLITE_IOERR = 10,
  SQLITE_CORRUPT = 11,
  SQLITE_FULL = 13,
  SQLITE_NOTADB = 26
};

namespace SQLite {

enum : std::uint8_t { OPEN_READWRITE = 2, OPEN_CREATE = 4 };
enum class TransactionBehavior : std::uint8_t { DEFERRED, IMMEDIATE };

class Exception : public std::runtime_error {
 public:
  Exception(const std::string& message, int code) : std::runtime_error(message), code_(code) {}
  int getErrorCode() const { return code_; }

 private:
  int code_;
};

// A value is empty for NULL. Otherwise its first byte says whether it is an integer, a text or a blob.
struct Column {
  std::string value;

  bool isNull() const { return value.empty(); }
  std::string getString() const { return isNull() ? "" : value.substr(1); }
  std::int64_t getInt64() const { return isNull() ? 0 : std::stoll(getString()); }
  int getInt() const { return static_cast<int>(getInt64()); }
};

// All of them share the host's one connection.
class Database {
 public:
  Database(const std::string& /*path*/, int /*flags*/, int /*patience*/) {}

  void exec(const std::string& sql) const;
  Column execAndGet(const char* sql) const;
  std::int64_t getLastInsertRowid() const { return execAndGet("SELECT last_insert_rowid()").getInt64(); }
  void setBusyTimeout(int /*patience*/) const {}
};

class Statement {
 public:
  Statement(const Database& /*database*/, const std::string& sql) : arguments_{sql} {}

  void bind(int place, std::int64_t number) { set(place, "i" + std::to_string(number)); }
  void bind(int place, std::string_view text) { set(place, "t" + std::string(text)); }
  void bind(int place, const char* blob, int size) { set(place, "b" + std::string(blob, size)); }
  void bindNoCopy(int place, const char* blob, int size) { bind(place, blob, size); }
  int getBindParameterCount() const;

  // Gives the number of rows that it changed.
  int exec();
  bool executeStep();
  Column getColumn(int column) const { return {cells_.at(row_start_ + column)}; }
  bool isColumnNull(int column) const { return cells_.at(row_start_ + column).empty(); }

 private:
  void set(std::size_t place, std::string value);

  seeit::host::Strings arguments_;
  seeit::host::Strings cells_;  // All rows come at once, behind the counts of columns and of changes.
  std::size_t row_start_ = 0;
};

template <class... Values>
void bind(Statement& statement, const Values&... values) {
  int place = 0;
  (statement.bind(++place, values), ...);
}

// It is a savepoint, since one may begin within another on the shared connection.
class Transaction {
 public:
  explicit Transaction(const Database& database, TransactionBehavior behavior = {});
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

 private:
  const Database& database_;
  bool committed_ = false;
};

}  // namespace SQLite
// NOLINTEND(readability-identifier-naming, *-convert-member-functions-to-static)
