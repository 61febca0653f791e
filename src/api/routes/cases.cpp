// The table of cases by versions.
#include "api/study_fields.h"
#include "book/asking.h"
#include "support/or_else.h"

namespace seeit {
namespace {

constexpr std::string_view kCasesJob = "cases";
constexpr std::chrono::milliseconds kSaveCellsEvery{400};

bool is_in_use(const CaseVersion& version, const LoadedModel& model) {
  return version.model == model.source &&
         (!version.precision ||
          model.engine->info().precision == name_in(kPrecisionNames, *version.precision));
}

// Null if the case has yet to run, or ran on other weights of the same name.
const CaseTable::Cell* cell_of(const CaseTable& table, const TestCase& one, const CaseVersion& version,
                               const LoadedModel* model) {
  const auto cell = table.cells.find(table.key_of(one, version));
  if (cell == table.cells.end()) return nullptr;
  const bool is_stale = model != nullptr && is_in_use(version, *model) && !cell->second.result.error &&
                        cell->second.identity != variant_of(model->engine->info()).identity();
  return is_stale ? nullptr : &cell->second;
}

ApiReply get_cases(const Call& call) {
  // This is read first, since a run saves its last cells before it ends.
  const bool running = call.app.is_running_cases;
  const CaseTable table = call.app.cases.read();
  Json versions = Json::array();
  for (const auto& [id, version] : table.versions) {
    versions.push_back(
        {{"id", id},
         {"system", or_null(version.system)},
         {"model", version.model},
         {"precision", version.precision ? Json(name_in(kPrecisionNames, *version.precision)) : Json()},
         {"edits", to_json(version.edits)},
         {"passed", 0},
         {"failed", 0}});
  }
  Json cases = Json::array();
  for (const auto& [id, one] : table.cases) {
    Json results = Json::array();
    std::set<std::string> texts;
    for (const auto& [version_id, version] : table.versions) {
      Json& totals = versions[results.size()];
      const CaseTable::Cell* cell = cell_of(table, one, version, call.model_if_any());
      const Json& result =
          results.emplace_back(cell != nullptr ? to_json(cell->result, one, table.match) : Json());
      if (cell != nullptr) texts.emplace(trim(cell->result.text));
      if (const Json& passed = member(result, "passed"); passed.is_boolean()) {
        Json& total = totals[passed == true ? "passed" : "failed"];
        total = total.get<int>() + 1;
      }
    }
    const auto has = [&](bool verdict) {
      return std::ranges::any_of(results,
                                 [&](const Json& result) { return member(result, "passed") == verdict; });
    };
    cases.push_back({{"id", id},
                     {"text", one.text},
                     {"expected", or_null(one.expected)},
                     {"system", or_null(one.system)},
                     {"changed", has(true) && has(false) ? "verdict"
                                 : texts.size() > 1      ? "answer"
                                                         : "nothing"},
                     {"results", std::move(results)}});
  }
  return reply({{"match", name_in(kMatchNames, table.match)},
                {"max_tokens", table.max_tokens},
                {"running", running},
                {"versions", std::move(versions)},
                {"cases", std::move(cases)}});
}

void edit_table(App& app, const std::function<void(CaseTable&)>& edit) {
  app.cases.change(edit);
  app.events.publish(kCasesJob, Json::object());
}

CaseVersion version_in(const Call& call) {
  const LoadedModel& loaded = call.model();
  CaseVersion version{.system = optional_field<std::string>(call.body, "system"),
                      .model = field(call.body, "model", loaded.source),
                      .edits = edits_in(call).value_or(Edits()).acting()};
  Json precision = member(call.body, "precision");
  const std::string& in_use = loaded.engine->info().precision;
  if (precision.is_null() && version.model == loaded.source &&
      std::ranges::count(kPrecisionNames, in_use) > 0)
    precision = in_use;
  if (!precision.is_null())
    version.precision = named_field<Precision>({{"precision", precision}}, "precision", kPrecisionNames);
  if (version.model != loaded.source && !version.edits.empty())
    throw Error("Edits are for the model in use. Switch to the other one first.");
  return version;
}

void add_version(const Call& call) {
  edit_table(call.app, [version = version_in(call)](CaseTable& table) { table.add(version); });
}

void change_cases(const Call& call) {
  const Json& body = call.body;
  edit_table(call.app, [&](CaseTable& table) {
    if (!member(body, "match").is_null()) table.match = named_field<CaseMatch>(body, "match", kMatchNames);
    table.max_tokens = field_between(body, "max_tokens", 1, CaseTable::kMaxTokens).value_or(table.max_tokens);
    for (const int id : field<std::vector<int>>(body, "remove", {})) {
      table.cases.erase(id);
      table.versions.erase(id);
    }
    for (const Json& given : member(body, "cases")) {
      require_fields(given, "A case", {"id", "text", "expected", "system"});
      TestCase one{field<std::string>(given, "text"), optional_field<std::string>(given, "expected"),
                   optional_field<std::string>(given, "system")};
      if (one.expected && trim(*one.expected).empty()) one.expected.reset();
      const auto known = table.cases.find(field(given, "id", 0));
      known == table.cases.end() || trim(one.text).empty() ? table.add(std::move(one))
                                                           : void(known->second = std::move(one));
    }
  });
}

ApiReply import_cases(const Call& call) {
  const std::string name = show_bytes(call.request.parameter("name"));
  const Cases read =
      name.empty() ? read_pasted_cases(call.request.body) : read_cases(call.request.body, name, {});
  std::vector<std::string> notes;
  notes.reserve(read.unused_columns.size());
  for (const std::string& column : read.unused_columns)
    notes.push_back(fmt::format("The column {} is not used.", excerpt(column)));
  std::size_t added = 0;
  edit_table(call.app, [&](CaseTable& table) {
    const std::size_t before = table.cases.size();
    for (const Case& row : read.rows)
      row.error ? notes.push_back(fmt::format("Row {}: {}", row.row, *row.error))
                : table.add(TestCase::from(row));
    added = table.cases.size() - before;
  });
  return reply({{"added", added}, {"notes", notes}}, 201);
}

// Fills the cells that have no result, a version at a time.
class TableRun {
 public:
  TableRun(App& app, std::shared_ptr<LoadedModel> model) : app_(app), model_(std::move(model)) {}

  Task<> run() {
    for (const auto& [id, version] : table_.versions) {
      std::vector<TestCase> missing;
      for (const auto& [case_id, one] : table_.cases) {
        const CaseTable::Cell* cell = cell_of(table_, one, version, model_.get());
        if (cell == nullptr || cell->result.error) missing.push_back(one);
      }
      if (missing.empty()) continue;
      co_await OrElse(run_version(version, missing), [&, &own = version](const std::exception& failure) {
        if (dynamic_cast<const Stopped*>(&failure) != nullptr) return;
        for (const TestCase& one : missing) unsaved_[table_.key_of(one, own)] = {{.error = explain(failure)}};
      });
      save();
    }
  }

  void save() {
    saved_at_ = Clock::now();
    edit_table(app_, [&](CaseTable& table) {
      for (auto& [key, cell] : std::exchange(unsaved_, {})) table.cells[key] = std::move(cell);
    });
  }

 private:
  Task<> run_version(const CaseVersion& version, const std::vector<TestCase>& cases) {
    std::optional<App::SecondModel> second;
    std::shared_ptr<Engine> plain = model_->engine;
    if (!is_in_use(version, *model_)) {
      second.emplace(co_await app_.load_second_model(version.model, version.precision));
      plain = std::move(second->engine);
    }
    const std::shared_ptr<Engine> engine = with_edits(plain, version.edits);
    const std::string identity = variant_of(plain->info()).identity();
    const CaseRun run{version.system, table_.max_tokens};
    co_await run_cases(*engine, cases, run, [&](std::size_t index, const CaseResult& result) {
      unsaved_[table_.key_of(cases[index], version)] = {result, identity};
      if (Clock::now() > saved_at_ + kSaveCellsEvery) save();
    });
  }

  App& app_;
  std::shared_ptr<LoadedModel> model_;
  CaseTable table_ = app_.cases.read();
  std::map<std::string, CaseTable::Cell> unsaved_;
  Clock::time_point saved_at_ = Clock::now();
};

void run_table(const Call& call) {
  App& app = call.app;
  const auto run = std::make_shared<TableRun>(app, call.hold_model());
  if (app.is_running_cases.exchange(true)) return;
  app.events.publish(kCasesJob, Json::object());
  const auto finish = [&app, run](const std::exception_ptr&) {
    try {
      run->save();
    } catch (const Error&) {
      app.is_running_cases = false;  // The page then reads the table, and shows what is wrong with the store.
    }
    app.is_running_cases = false;
    app.events.publish(kCasesJob, Json::object());
  };
  app.jobs.start(kCasesJob, [run] { return run->run(); }, finish);
}

void stop_table(const Call& call) {
  call.app.jobs.stop_all(kCasesJob);
}

}  // namespace

std::vector<Route> case_routes() {
  using enum Route::Kind;
  return {
      {"GET", "/api/cases", get_cases, kSlow},
      {"POST", "/api/cases", done<change_cases>, kSlow},
      {"POST", "/api/cases/import", import_cases, kFile},
      {"POST", "/api/cases/versions", done<add_version>, kSlow},
      {"POST", "/api/cases/run", done<run_table>, kSlow},
      {"POST", "/api/cases/stop", done<stop_table>},
  };
}

}  // namespace seeit
