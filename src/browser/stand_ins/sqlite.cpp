#include "browser/stand_ins/sqlite.h"

#include <algorithm>

#include "support/error.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
namespace {

constexpr std::size_t kCounts = 2;

// The host's message starts with SQLite's code.
seeit::host::Strings run(std::string_view how, const seeit::host::Strings& arguments) {
  try {
    return seeit::host::call(how, std::vector<std::string_view>(arguments.begin(), arguments.end()));
  } catch (const seeit::Error& failure) {
    throw Exception(failure.what(), std::stoi(failure.what()));
  }
}

}  // namespace

void Database::exec(const std::string& sql) const {  // NOLINT(*-convert-member-functions-to-static)
  run("sql_script", {sql});
}

Column Database::execAndGet(const char* sql) const {
  Statement statement(*this, sql);
  statement.executeStep();
  return statement.getColumn(0);
}

void Statement::set(std::size_t place, std::string value) {
  arguments_.resize(std::max(arguments_.size(), place + 1));
  arguments_[place] = std::move(value);
}

int Statement::getBindParameterCount() const {
  return static_cast<int>(std::ranges::count(arguments_[0], '?'));
}

int Statement::exec() {
  return std::stoi(run("sql", arguments_).at(1));
}

bool Statement::executeStep() {
  if (cells_.empty()) cells_ = run("sql", arguments_);
  row_start_ += row_start_ == 0 ? kCounts : std::stoul(cells_[0]);
  return row_start_ < cells_.size();
}

Transaction::Transaction(const Database& database, TransactionBehavior /*behavior*/) : database_(database) {
  database_.exec("SAVEPOINT step");
}

Transaction::~Transaction() {
  try {
    if (!committed_) database_.exec("ROLLBACK TO step; RELEASE step");
  } catch (const Exception&) {
    return;  // After some failures, SQLite has rolled back already.
  }
}

void Transaction::commit() {
  database_.exec("RELEASE step");
  committed_ = true;
}

}  // namespace SQLite
