#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "conversation/event_log.h"
#include "support/progress.h"
#include "wall/probe.h"
#include "wall/replay.h"
#include "wall/tally.h"
#include "wall/wall.h"

namespace seeit {

// All that needs a loaded model.
struct Loaded {
  Loaded(std::unique_ptr<Engine> model, Desk& desk)
      : engine(std::move(model)),
        wall(*engine, desk),
        tally(*engine, desk.events),
        probe(*engine, wall.counter(), desk.events) {}

  std::unique_ptr<Engine> engine;
  Wall wall;
  Replayer replayer{*engine};
  Tally tally;
  Probe probe;
};

// Loads the model behind a page that is already open, and publishes how that is going.
class Loader {
 public:
  using Load = std::function<std::unique_ptr<Engine>(const Progress&)>;

  // `terminal` hears what the page does, and `on_failure` any failure once a download has begun.
  Loader(Load load, Desk& desk, Progress terminal, std::function<void(const std::string&)> on_failure);
  ~Loader();

  // Returns once the model is ready or a download has begun. Throws if loading fails before that.
  void start();
  // Goes without a model until retry().
  void wait();
  void retry();

  // Throws until the model is ready.
  Loaded& loaded() const;
  Json status() const;

 private:
  void load();
  void report(Progress::Step step, const std::string& what, std::uint64_t done, std::uint64_t total);
  void set_status(Json status);

  Load load_;
  Desk& desk_;
  Progress terminal_;
  std::function<void(const std::string&)> on_failure_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Json status_ = {{"state", "starting"}};
  std::vector<std::string> notices_;
  std::unique_ptr<Loaded> loaded_;
  bool downloading_ = false;
  Clock::time_point reported_at_;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace seeit
