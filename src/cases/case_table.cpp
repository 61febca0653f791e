#include "cases/case_table.h"

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr const char* kCasesSetting = "cases";
constexpr int kCasesVersion = 1;

Json precision_record(const CaseVersion& version) {
  return version.precision ? Json(name_in(kPrecisionNames, *version.precision)) : Json();
}

Json table_record(const CaseTable& table) {
  Json record = {{"version", kCasesVersion},
                 {"match", name_in(kMatchNames, table.match)},
                 {"max_tokens", table.max_tokens},
                 {"last_id", table.last_id}};
  for (const auto& [id, one] : table.cases) {
    record["cases"].push_back({{"id", id},
                               {"text", one.text},
                               {"expected", or_null(one.expected)},
                               {"system", or_null(one.system)}});
  }
  for (const auto& [id, version] : table.versions) {
    record["versions"].push_back({{"id", id},
                                  {"system", or_null(version.system)},
                                  {"model", version.model},
                                  {"precision", precision_record(version)},
                                  {"edits", to_json(version.edits)},
                                  {"vectors", vectors_record(version.edits)}});
    for (const auto& [case_id, one] : table.cases) {
      const auto cell = table.cells.find(table.key_of(one, version));
      if (cell == table.cells.end()) continue;
      const CaseResult& result = cell->second.result;
      record["cells"][cell->first] = {{"text", result.text},
                                      {"cut", result.cut},
                                      {"logprob", or_null(result.logprob)},
                                      {"error", or_null(result.error)},
                                      {"identity", cell->second.identity}};
    }
  }
  return record;
}

CaseTable read_table_record(const Json& record) {
  if (record.is_null()) return {};
  if (field<int>(record, "version") > kCasesVersion)
    throw Error("The table of cases was saved by a newer See It Think. Upgrade to open it.");
  CaseTable table{.match = named_field<CaseMatch>(record, "match", kMatchNames),
                  .max_tokens = field<int>(record, "max_tokens"),
                  .last_id = field<int>(record, "last_id")};
  for (const Json& one : member(record, "cases")) {
    table.cases[field<int>(one, "id")] = {field<std::string>(one, "text"),
                                          optional_field<std::string>(one, "expected"),
                                          optional_field<std::string>(one, "system")};
  }
  for (const Json& stored : member(record, "versions")) {
    CaseVersion& version =
        table.versions[field<int>(stored, "id")] = {.system = optional_field<std::string>(stored, "system"),
                                                    .model = field<std::string>(stored, "model"),
                                                    .edits = read_edits(member(stored, "edits"))};
    read_vectors(member(stored, "vectors"), version.edits);
    if (!member(stored, "precision").is_null())
      version.precision = named_field<Precision>(stored, "precision", kPrecisionNames);
  }
  for (const auto& [key, cell] : member(record, "cells").items()) {
    table.cells[key] = {{field<std::string>(cell, "text"), field<bool>(cell, "cut"),
                         optional_field<double>(cell, "logprob"), optional_field<std::string>(cell, "error")},
                        field<std::string>(cell, "identity")};
  }
  return table;
}

}  // namespace

void CaseTable::add(TestCase one) {
  if (trim(one.text).empty()) throw Error("A case needs a prompt.");
  if (std::ranges::any_of(cases, [&](const auto& known) { return known.second == one; })) return;
  if (cases.size() == kMaxCases)
    throw Error("The table holds at most {} cases. For more, use `seeit cases`.", kMaxCases);
  cases[++last_id] = std::move(one);
}

void CaseTable::add(CaseVersion version) {
  const auto is_the_same = [&](const auto& known) { return key_of({}, known.second) == key_of({}, version); };
  if (std::ranges::any_of(versions, is_the_same)) return;
  if (versions.size() == kMaxVersions)
    throw Error("The table holds at most {} versions. Remove one.", kMaxVersions);
  versions[++last_id] = std::move(version);
}

std::string CaseTable::key_of(const TestCase& one, const CaseVersion& version) const {
  return sha1_hex(dump(
      Json::array({one.text, or_null(one.expected), (one.system ? one.system : version.system).value_or(""),
                   version.model, precision_record(version), version.edits.key(), max_tokens})));
}

CaseTable CaseStore::read() const {
  return read_table_record(settings_.find(kCasesSetting));
}

void CaseStore::change(const std::function<void(CaseTable&)>& edit) {
  const Lock lock(changing_);
  CaseTable table = read();
  edit(table);
  const Json record = table_record(table);
  if (dump(member(record, "cases")).size() > CaseTable::kMaxBytes)
    throw Error("The cases may hold at most {} MiB of text in all.", CaseTable::kMaxBytes >> 20);
  settings_.save(kCasesSetting, record);
}

}  // namespace seeit
