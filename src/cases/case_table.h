#pragma once

#include <map>

#include "cases/run_cases.h"
#include "model/number_format.h"
#include "store/setting_store.h"

namespace seeit {

// One column of the table.
struct CaseVersion {
  std::optional<std::string> system;
  std::string model;
  std::optional<Precision> precision;
  Edits edits;
};

// Cases by versions, with the results so far.
struct CaseTable {
  static constexpr std::size_t kMaxCases = 1000;
  static constexpr std::size_t kMaxVersions = 8;
  static constexpr std::size_t kMaxBytes = std::size_t{8} << 20;
  static constexpr int kMaxTokens = 1024;

  struct Cell {
    CaseResult result;
    std::string identity;  // Of the plain model that gave it.
  };

  CaseMatch match = CaseMatch::kContains;
  int max_tokens = kUsualCaseTokens;
  // By id. An id is never used again, so a second click cannot remove a neighbour.
  std::map<int, TestCase> cases;
  std::map<int, CaseVersion> versions;
  int last_id = 0;
  std::map<std::string, Cell> cells;  // By key_of().

  // Both do nothing if the table has the same already.
  void add(TestCase one);
  void add(CaseVersion version);
  // It stands for all that a result depends on, so a change runs again only what it touches.
  std::string key_of(const TestCase& one, const CaseVersion& version) const;
};

// The one table that is kept with the user's data. Any thread may call it.
class CaseStore {
 public:
  explicit CaseStore(const SettingStore& settings) : settings_(settings) {}

  CaseTable read() const;
  void change(const std::function<void(CaseTable&)>& edit);

 private:
  const SettingStore& settings_;
  Mutex changing_;
};

}  // namespace seeit
