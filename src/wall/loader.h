#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "api/json/inspect_json.h"
#include "inspect/replay.h"
#include "support/progress.h"
#include "wall/probe.h"
#include "wall/shelf.h"
#include "wall/wall.h"

namespace seeit {

// All that needs a loaded model.
struct Loaded {
  Loaded(std::unique_ptr<Engine> model, ModelSource from, Desk& desk)
      : source(std::move(from)),
        engine(std::move(model)),
        wall(*engine, desk),
        tally(*engine, [&desk](const TallyState& state) { desk.events.publish("tally", to_json(state)); }),
        probe(*engine, wall.counter(), desk.events) {}

  ModelSource source;
  std::unique_ptr<Engine> engine;
  Wall wall;
  Replayer replayer{*engine};
  Tally tally;
  Probe probe;
};

// Loads and switches models behind a page that is already open, and publishes how that is going.
class Loader {
 public:
  // `terminal` hears what the page does, and `on_failure` any failure that start() does not throw.
  Loader(ModelSource first, Shelf& shelf, Desk& desk, Progress terminal,
         std::function<void(const std::string&)> on_failure);
  ~Loader();

  // Returns once the model is ready, or with `patient` false once a download has begun. Throws if it fails
  // first.
  void start(bool patient = false);
  // Goes without a model until retry() or switch_to().
  void wait();
  void retry();
  // Returns at once. The model in use goes on working meanwhile, and stays if the new one fails.
  void switch_to(const ModelSource& source);
  void cancel_switch();

  // Null until a model is ready.
  std::shared_ptr<Loaded> current() const;
  // Throws until then.
  std::shared_ptr<Loaded> loaded() const;
  Json status() const;

 private:
  void begin(const ModelSource& source);
  void work(const ModelSource& source);
  void load(const ModelSource& source);
  void retire(const std::shared_ptr<Loaded>& old);
  void report(Progress::Step step, const std::string& what, std::uint64_t done, std::uint64_t total);
  Json describe_status() const;
  void publish();

  ModelSource first_;
  Shelf& shelf_;
  Desk& desk_;
  Progress terminal_;
  std::function<void(const std::string&)> on_failure_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<Loaded> loaded_;
  Json model_;     // Of the model in use, or of the one that has made way for the next.
  Json progress_;  // Null unless a model is being loaded.
  std::optional<std::string> error_;
  std::vector<std::string> notices_;
  bool downloading_ = false;
  bool starter_waits_ = false;
  Clock::time_point reported_at_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace seeit
