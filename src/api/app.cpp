#include "api/app.h"

#include "api/json/inspect_json.h"
#include "api/json/model_json.h"
#include "api/json/probe_json.h"

namespace seeit {

LoadedModel::LoadedModel(std::shared_ptr<Engine> model, Session& session, EventLog& events, MainLoop* loop)
    : engine(std::move(model)),
      asker(*engine, session, loop),
      tally(*engine, [&events](const TallyState& state) { events.publish("tally", to_json(state)); }),
      probe(*engine, asker.counter(), loop,
            [&events](const ProbeState& state) { events.publish("probe", to_json(state)); }) {}

void LoadedModel::stop_background_work() {
  tally.stop();
  probe.stop();
  asker.notes().cancel();
}

App::App(const fs::path& database, EventLog& log, const SessionOptions& options)
    : events(log), conversations(database), session(conversations, log, options), loop_(options.loop) {}

void App::use_engine(const std::shared_ptr<Engine>& engine) {
  std::shared_ptr<LoadedModel> other =
      engine ? std::make_shared<LoadedModel>(engine, session, events, loop_) : nullptr;
  if (const std::shared_ptr<LoadedModel> old = model_if_any()) {
    old->asker.retire();
    old->stop_background_work();
  }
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
  const bool kept = session.close();
  use_engine(nullptr);
  return kept;
}

}  // namespace seeit
