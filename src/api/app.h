#pragma once

#include "api/loaded_model.h"
#include "cases/case_table.h"
#include "engine/model_host.h"
#include "engine/model_status.h"
#include "inspect/replay.h"
#include "inspect/why/why.h"
#include "labs/lesson_store.h"
#include "labs/training_run.h"
#include "labs/vector_store.h"
#include "roleplay/imported_files.h"
#include "roleplay/personas.h"
#include "session/asker.h"
#include "session/setup_keeper.h"
#include "store/preset_store.h"
#include "support/jobs.h"

namespace seeit {

// The kinds of job whose results are events. A new one takes the place of the last of its kind.
constexpr std::string_view kTallyJob = "tally";
constexpr std::string_view kProbeJob = "probe";
constexpr std::string_view kCompareJob = "compare";

// The product without its transport: what the routes work on. The program that owns it brings it a model.
class App {
 public:
  App(const fs::path& database, EventLog& log, const SessionOptions& options);
  ~App() { close(); }

  // The owner calls this once, before any request. Without a host, the app cannot change its model.
  void use_host(ModelHost& host) { host_ = &host; }
  ModelHost& host() const;

  // The model in use, if there is one, ends its answers first. With null, there is none afterwards.
  void use_engine(const std::shared_ptr<Engine>& engine, const std::string& source = {});
  // Stops the work that is about the open conversation, other than its answers.
  void stop_background_work();
  void set_status(const ModelStatus& status);
  ModelStatus status() const;
  // Null until a model is ready.
  std::shared_ptr<LoadedModel> model_if_any() const;
  // Throws until then.
  std::shared_ptr<LoadedModel> model() const;

  Job::Wait until_loading_ends();
  // Switches to a model, unless it is in use and no precision is asked for. Throws if it cannot be loaded.
  Task<> use_model(ModelChoice choice);

  // For the end of the program. False if something could be neither saved nor rescued.
  bool close();

  EventLog& events;
  ConversationStore conversations;
  PresetStore presets{conversations.database()};
  SettingStore settings{conversations.database()};
  VectorStore vectors{settings};
  CaseStore cases{settings};
  Personas personas{conversations.database()};
  ImportedFiles files{conversations};
  LessonStore lessons{conversations.database().parent_path() / "lessons"};
  Turn steering_turn;  // A second request for a vector waits, and then finds it made.
  Turn training_turn;  // A training uses every core, so one runs at a time.
  Recent<training::Plan, TrainingRun> trainings{2};
  Session session;
  SetupKeeper setups{session, files.names()};
  std::atomic<bool> is_comparing = false;
  std::atomic<bool> is_running_cases = false;
  Jobs jobs;

  // A model beside the one in use. To spare memory there is one at a time, so a job may have to wait for it.
  struct SecondModel {
    Turn::Held turn;
    std::unique_ptr<Engine> engine;
  };
  Task<SecondModel> load_second_model(std::string name, std::optional<Precision> precision);

 private:
  void stop_experiments();

  ModelHost* host_ = nullptr;
  Signal status_changed_;
  Turn second_model_turn_;
  MainLoop* loop_;
  mutable Mutex mutex_;
  ModelStatus status_ GUARDED_BY(mutex_);
  std::shared_ptr<LoadedModel> model_ GUARDED_BY(mutex_);
};

}  // namespace seeit
