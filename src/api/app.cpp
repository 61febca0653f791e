#include "api/app.h"

#include "api/json/model_json.h"

namespace seeit {

App::App(const fs::path& database, EventLog& log, const SessionOptions& options)
    : events(log),
      conversations(database),
      session(conversations, log, options),
      jobs(options.loop),
      loop_(options.loop) {}

ModelHost& App::host() const {
  if (host_ == nullptr) throw Error("No other model can be loaded here.");
  return *host_;
}

void App::stop_background_work() {
  jobs.stop_all(kCompareJob);
  stop_experiments();
}

// A comparison is left running, since it is what switches the model.
void App::stop_experiments() {
  jobs.stop_all(kTallyJob);
  jobs.stop_all(kProbeJob);
  if (const std::shared_ptr<LoadedModel> loaded = model_if_any()) loaded->asker.notes().cancel();
}

Task<App::SecondModel> App::load_second_model(std::string name, std::optional<Precision> precision) {
  Turn::Held turn = co_await second_model_turn_.take();
  std::unique_ptr<Engine> engine = co_await host().load_second(name, precision);
  co_return {std::move(turn), std::move(engine)};
}

Job::Wait App::until_loading_ends() {
  return status_changed_.until([this] { return !status().is_loading(); });
}

Task<> App::use_model(ModelChoice choice) {
  const auto is_in_use = [&](const ModelStatus& now) {
    return now.model && now.model->source == choice.name;
  };
  co_await until_loading_ends();
  if (is_in_use(status()) && !choice.precision) co_return;
  host().switch_to(choice);
  co_await until_loading_ends();
  const ModelStatus outcome = status();
  if (const auto* failed = std::get_if<ModelStatus::Failed>(&outcome.loader))
    throw Error("{}", failed->error);
  if (!is_in_use(outcome))
    throw Error(Error::Kind::kConflict, fmt::format("Another model was loaded in place of {}.", choice.name));
}

void App::use_engine(const std::shared_ptr<Engine>& engine, const std::string& source) {
  std::shared_ptr<LoadedModel> other =
      engine ? std::make_shared<LoadedModel>(engine, source, session, loop_) : nullptr;
  if (const std::shared_ptr<LoadedModel> old = model_if_any()) old->asker.retire();
  stop_experiments();
  setups.use_model(engine, engine ? usual_system_prompt(*engine) : std::nullopt);
  const Lock lock(mutex_);
  model_.swap(other);
}

void App::set_status(const ModelStatus& status) {
  const Lock lock(mutex_);
  status_ = status;
  events.publish_state("model", {{"status", to_json(status)}});
  status_changed_.notify();
}

ModelStatus App::status() const {
  const Lock lock(mutex_);
  return status_;
}

std::shared_ptr<LoadedModel> App::model_if_any() const {
  const Lock lock(mutex_);
  return model_;
}

std::shared_ptr<LoadedModel> App::model() const {
  const Lock lock(mutex_);
  if (model_) return model_;
  if (const auto* failed = std::get_if<ModelStatus::Failed>(&status_.loader))
    throw Error(Error::Kind::kBusy, failed->error);
  const bool idle = std::holds_alternative<ModelStatus::Idle>(status_.loader);
  throw Error(Error::Kind::kBusy, idle ? "No model is loaded." : "The model is still loading.");
}

bool App::close() {
  jobs.close();
  const bool kept = session.close();
  use_engine(nullptr);
  return kept;
}

}  // namespace seeit
