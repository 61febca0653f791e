#include "store/finding_store.h"

#include <SQLiteCpp/Transaction.h>

#include "conversation/activity.h"
#include "store/database.h"
#include "store/query.h"

namespace seeit {
namespace {

constexpr auto kAtOnce = SQLite::TransactionBehavior::IMMEDIATE;

Error no_finding(FindingId id) {
  return {Error::Kind::kNotFound, fmt::format("There is no finding {}.", id)};
}

SavedFinding finding_in(const SQLite::Statement& row) {
  SavedFinding finding = read_finding(json_in(row, 1));
  finding.id = row.getColumn(0).getInt();
  return finding;
}

std::string title_of(const SQLite::Database& database, ConversationId conversation) {
  auto row = query(database, "SELECT title FROM conversations WHERE id = ?", conversation);
  if (!row.executeStep())
    throw Error(Error::Kind::kNotFound, fmt::format("There is no conversation {}.", conversation));
  return row.getColumn(0).getString();
}

void rewrite(const SQLite::Database& database, const SavedFinding& finding) {
  query(database, "UPDATE findings SET record = ? WHERE id = ?", dump(to_json(finding)), finding.id).exec();
}

FindingId append(const SQLite::Database& database, ConversationId conversation, const SavedFinding& finding) {
  auto end =
      query(database, "SELECT count(*), 1 + ifnull(max(place), 0) FROM findings WHERE conversation = ?",
            conversation);
  end.executeStep();
  if (end.getColumn(0).getInt() >= SavedFinding::kMostInAReport)
    throw Error("A report holds at most {} findings. Remove some first.", SavedFinding::kMostInAReport);
  query(database, "INSERT INTO findings (conversation, place, step, record) VALUES (?, ?, ?, ?)",
        conversation, end.getColumn(1).getInt(), finding.exercise ? finding.exercise->step : 0,
        dump(to_json(finding)))
      .exec();
  return static_cast<FindingId>(database.getLastInsertRowid());
}

}  // namespace

SavedReport FindingStore::report(ConversationId conversation) const {
  return with_database(database_, [&](const SQLite::Database& database) {
    SavedReport report{title_of(database, conversation)};
    auto rows = query(database, "SELECT id, record FROM findings WHERE conversation = ? ORDER BY place",
                      conversation);
    while (rows.executeStep()) report.findings.push_back(finding_in(rows));
    return report;
  });
}

FindingId FindingStore::add(ConversationId conversation, SavedFinding finding) const {
  return with_database(database_, [&](SQLite::Database& database) {
    SQLite::Transaction transaction(database, kAtOnce);
    title_of(database, conversation);
    std::optional<SavedFinding> earlier;
    if (finding.exercise) {
      auto row =
          query(database, "SELECT id, record FROM findings WHERE conversation = ? AND step = ? AND step > 0",
                conversation, finding.exercise->step);
      if (row.executeStep()) earlier = finding_in(row);
    }
    if (earlier) {
      std::tie(finding.id, finding.exercise) = std::pair(earlier->id, earlier->exercise);
      finding.without_book = earlier->without_book;
      rewrite(database, finding);
    } else {
      finding.id = append(database, conversation, finding);
    }
    query(database, "UPDATE conversations SET changed_ms = ? WHERE id = ?", now_ms(), conversation).exec();
    transaction.commit();
    return finding.id;
  });
}

void FindingStore::change(FindingId id, const std::function<void(SavedFinding&)>& act) const {
  with_database(database_, [&](SQLite::Database& database) {
    SQLite::Transaction transaction(database, kAtOnce);
    SavedFinding finding = [&] {
      auto row = query(database, "SELECT id, record FROM findings WHERE id = ?", id);
      if (!row.executeStep()) throw no_finding(id);
      return finding_in(row);
    }();
    act(finding);
    rewrite(database, finding);
    transaction.commit();
  });
}

void FindingStore::move(FindingId id, int place) const {
  with_database(database_, [&](SQLite::Database& database) {
    SQLite::Transaction transaction(database, kAtOnce);
    std::vector<FindingId> order;
    auto rows = query(database,
                      "SELECT id FROM findings WHERE conversation = (SELECT conversation FROM findings WHERE "
                      "id = ?) ORDER BY place",
                      id);
    while (rows.executeStep()) order.push_back(rows.getColumn(0).getInt());
    if (std::erase(order, id) == 0) throw no_finding(id);
    order.insert(order.begin() + std::min<std::ptrdiff_t>(place, std::ssize(order)), id);
    for (int at = 0; at < std::ssize(order); ++at)
      query(database, "UPDATE findings SET place = ? WHERE id = ?", at, order[at]).exec();
    transaction.commit();
  });
}

void FindingStore::remove(FindingId id) const {
  with_database(database_, [&](SQLite::Database& database) {
    if (query(database, "DELETE FROM findings WHERE id = ?", id).exec() == 0) throw no_finding(id);
    database.exec("PRAGMA wal_checkpoint(TRUNCATE)");  // Or its text would linger in the log.
  });
}

}  // namespace seeit
