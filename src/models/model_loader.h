#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <thread>

#include "engine/model_status.h"
#include "models/model_registry.h"

namespace seeit {

// How the rest of the program hears from the loader.
struct LoaderHooks {
  // Work with this engine from now on. It is null while the last one makes way.
  std::function<void(const std::shared_ptr<Engine>&, const std::string& source)> use_engine;
  std::function<void(const ModelStatus&)> on_status;    // The loader's lock is held meanwhile.
  std::function<std::optional<std::string>()> warning;  // Something to add to the notices of each load.
  Progress terminal;
  std::function<void(const std::string&)> on_failure;  // It hears any failure that start() does not throw.
};

// Loads and switches models behind a page that is already open. Any thread may call it.
class ModelLoader {
 public:
  ModelLoader(ModelSource first, ModelRegistry& registry, LoaderHooks hooks)
      : first_(std::move(first)), registry_(registry), hooks_(std::move(hooks)) {}
  ~ModelLoader() { close(); }

  // Returns once the model is ready, or with `patient` false once a download has begun. Throws if it fails
  // first.
  void start(bool patient = false);
  // Goes without a model until retry() or switch_to().
  void go_without();
  void retry();
  const ModelSource& first() const { return first_; }
  // Returns at once. The model in use goes on working meanwhile, and stays if the new one fails.
  void switch_to(const ModelSource& source);
  void cancel_switch() { cancelled_ = true; }
  // Gives up loading, and returns once no hook can be called any more.
  void close();

 private:
  struct InUse {
    ModelSource source;
    std::shared_ptr<Engine> engine;
  };

  void begin(const ModelSource& source) REQUIRES(mutex_);
  void publish() REQUIRES(mutex_);
  void work(const ModelSource& source);
  void load(const ModelSource& source);
  void report(Progress::Step step, const std::string& what, std::uint64_t done, std::uint64_t total);

  ModelSource first_;
  ModelRegistry& registry_;
  LoaderHooks hooks_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> closing_ = false;

  Mutex mutex_;
  std::condition_variable_any changed_;
  ModelStatus status_ GUARDED_BY(mutex_);
  bool has_downloaded_ GUARDED_BY(mutex_) = false;
  bool starter_waits_ GUARDED_BY(mutex_) = false;
  Clock::time_point reported_at_ GUARDED_BY(mutex_);

  std::optional<InUse> in_use_;  // Only the loading thread touches it.
  std::thread thread_;
};

}  // namespace seeit
