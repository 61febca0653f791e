#include "api/comparison.h"

#include "api/ask.h"
#include "support/or_else.h"

namespace seeit {
namespace {

constexpr std::string_view kSwitchBackJob = "switch back";

// Two jobs use a comparison, one after the other. The first asks, and the second puts the first model back.
// That takes a job of its own, because a job that is stopped cannot wait for anything.
class Comparison {
 public:
  Comparison(App& app, ComparisonPlan plan, int number)
      : app_(app), beside_(plan.beside), number_(number), home_(app.model()->source) {
    for (ComparisonPlan::Column& column : plan.columns) turns_.push_back({std::move(column)});
    std::ranges::stable_partition(turns_, [&](const ModelsTurn& turn) { return turn.column.model == home_; });
  }

  Task<> ask_each() {
    for (std::size_t done = 0; done < turns_.size() && has_its_conversation(); ++done) {
      Job::report(static_cast<double>(done) / static_cast<double>(turns_.size()));
      ModelsTurn& turn = turns_[done];
      co_await OrElse(start(turn), [&turn](const std::exception& failure) { turn.error = explain(failure); });
      publish();
      if (turn.answer) co_await app_.session.until_ended(*turn.answer);
    }
  }

  void break_off() {
    stopped_ = true;
    for (ModelsTurn& turn : turns_) {
      if (turn.answer && has_its_conversation()) app_.session.stop_if_writing(*turn.answer);
      if (!turn.answer && !turn.error) turn.error = "Stopped before its turn.";
    }
    const ModelStatus status = app_.status();
    const auto* loading = std::get_if<ModelStatus::Loading>(&status.loader);
    if (loading != nullptr && loading->name != home_) app_.host().cancel();
    publish();
  }

  Task<> switch_back() {
    for (const ModelsTurn& turn : turns_) {
      if (turn.answer && has_its_conversation()) co_await app_.session.until_ended(*turn.answer);
    }
    co_await app_.use_model({.name = home_});
  }

  void finish() {
    running_ = false;
    app_.is_comparing = false;
    publish();
  }

  void publish() const {
    if (!has_its_conversation()) return;
    Json turns = Json::array();
    for (const auto& [column, answer, error] : turns_) {
      turns.push_back({{"model", column.model},
                       {"aside", column.request.at("aside")},
                       {"answer", or_null(answer)},
                       {"error", or_null(error)}});
    }
    app_.events.publish(
        kCompareJob,
        {{"comparison", number_}, {"running", running_}, {"stopped", stopped_}, {"turns", std::move(turns)}});
  }

 private:
  struct ModelsTurn {
    ComparisonPlan::Column column;
    std::optional<AnswerId> answer;
    std::optional<std::string> error;
  };

  bool has_its_conversation() const { return app_.session.epoch() == epoch_; }

  Task<> start(ModelsTurn& turn) {
    const ModelChoice choice{.name = turn.column.model};
    co_await app_.use_model(choice);
    if (has_its_conversation()) turn.answer = ask(turn.column.request);
  }

  AnswerId ask(Json request) const {
    Call call(app_, {}, {}, std::move(request));
    const bool has_history = beside_ && call.engine().info().chats;
    call.body.update(has_history ? Json{{"beside", *beside_}} : Json{{"alone", true}});
    return start_answer(call);
  }

  App& app_;
  std::optional<AnswerId> beside_;
  int number_;
  std::string home_;
  Epoch epoch_ = app_.session.epoch();
  std::vector<ModelsTurn> turns_;
  bool running_ = true;
  bool stopped_ = false;
};

}  // namespace

int start_comparison(App& app, ComparisonPlan plan) {
  static std::atomic<int> last_number = 0;
  const int number = ++last_number;
  const auto comparison = std::make_shared<Comparison>(app, std::move(plan), number);
  if (app.is_comparing.exchange(true))
    throw Error(Error::Kind::kConflict, "Another comparison is under way. Wait, or stop that.");
  comparison->publish();

  const auto switch_back = [&app, comparison](const std::exception_ptr& failure) {
    if (failure) comparison->break_off();
    try {
      // If the first model cannot be loaded again, the model's status says why.
      app.jobs.start(
          kSwitchBackJob, [comparison] { return comparison->switch_back(); },
          [comparison](const std::exception_ptr&) { comparison->finish(); });
    } catch (const Error&) {
      comparison->finish();  // The program is closing.
    }
  };
  app.jobs.start(kCompareJob, [comparison] { return comparison->ask_each(); }, switch_back);
  return number;
}

}  // namespace seeit
