#include "api/app.h"

#include "api/json/model_json.h"

namespace seeit {

App::App(const fs::path& database, EventLog& log, const SessionOptions& options)
    : events(log),
      conversations(database),
      session(conversations, log, options),
      jobs(options.loop),
      loop_(options.loop) {}

void App::stop_background_work() {
  jobs.stop_all(kTallyJob);
  jobs.stop_all(kProbeJob);
  if (const std::shared_ptr<LoadedModel> loaded = model_if_any()) loaded->asker.notes().cancel();
}

Task<App::SecondModel> App::load_second_model(std::string name, std::optional<Precision> precision) {
  if (!model_opener) throw Error("No second model can be loaded here.");
  Turn::Held turn = co_await second_model_turn_.take();
  co_return {std::move(turn), model_opener(name, precision)};
}

void App::use_engine(const std::shared_ptr<Engine>& engine, const std::string& source) {
  std::shared_ptr<LoadedModel> other =
      engine ? std::make_shared<LoadedModel>(engine, source, session, loop_) : nullptr;
  if (const std::shared_ptr<LoadedModel> old = model_if_any()) old->asker.retire();
  stop_background_work();
  setups.use_model(engine, engine ? usual_system_prompt(*engine) : std::nullopt);
  const Lock lock(mutex_);
  model_.swap(other);
}

void App::set_status(const ModelStatus& status) {
  const Lock lock(mutex_);
  status_ = status;
  events.publish_state("model", {{"status", to_json(status)}});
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
