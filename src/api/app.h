#pragma once

#include "engine/model_status.h"
#include "inspect/probe.h"
#include "inspect/replay.h"
#include "inspect/tally.h"
#include "inspect/why/recent_whys.h"
#include "labs/lesson_store.h"
#include "labs/recent_trainings.h"
#include "model/number_format.h"
#include "roleplay/imported_files.h"
#include "roleplay/personas.h"
#include "session/asker.h"
#include "session/setup_keeper.h"
#include "store/preset_store.h"

namespace seeit {

// All that needs a loaded model. A request holds on to it, so that a switch cannot pull it away.
struct LoadedModel {
  LoadedModel(std::shared_ptr<Engine> model, Session& session, EventLog& events, MainLoop* loop);

  // Stops the work that is about the open conversation, other than its answers.
  void stop_background_work();

  std::shared_ptr<Engine> engine;
  Asker asker;
  Replayer replayer{*engine};
  RecentWhys whys{*engine};
  Tally tally;
  Probe probe;
};

// The product without its transport: what the routes work on. The program that owns it brings it a model.
class App {
 public:
  App(const fs::path& database, EventLog& log, const SessionOptions& options);
  ~App() { close(); }

  // The model in use, if there is one, ends its answers first. With null, there is none afterwards.
  void use_engine(const std::shared_ptr<Engine>& engine);
  void set_status(const ModelStatus& status);
  ModelStatus status() const;
  // Null until a model is ready.
  std::shared_ptr<LoadedModel> model_if_any() const;
  // Throws until then.
  std::shared_ptr<LoadedModel> model() const;

  // For the end of the program. False if something could be neither saved nor rescued.
  bool close();

  EventLog& events;
  ConversationStore conversations;
  PresetStore presets{conversations.database()};
  SettingStore settings{conversations.database()};
  Personas personas{conversations.database()};
  ImportedFiles files{conversations};
  LessonStore lessons{conversations.database().parent_path() / "lessons"};
  RecentTrainings trainings;
  Session session;
  SetupKeeper setups{session, files.names()};
  // The owner sets this if it can load a second model. One such comparison runs at a time.
  std::function<std::unique_ptr<Engine>(const std::string& name, std::optional<Precision>)> load_second_model;
  std::mutex second_model_turn;

 private:
  MainLoop* loop_;
  mutable Mutex mutex_;
  ModelStatus status_ GUARDED_BY(mutex_);
  std::shared_ptr<LoadedModel> model_ GUARDED_BY(mutex_);
};

}  // namespace seeit
