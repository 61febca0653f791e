#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <thread>

#include "engine/engine.h"
#include "monitor/readings.h"
#include "support/mutex.h"

namespace seeit {

// Keeps the last minutes' readings of this machine and of a served engine. It reads only while someone looks.
class Monitor {
 public:
  // `engine` gives the one in use, or null.
  explicit Monitor(std::function<std::shared_ptr<const Engine>()> engine) : engine_(std::move(engine)) {}
  ~Monitor();

  // Gives the samples taken after `time_ms`, and keeps the monitor reading for a while.
  Readings since(std::int64_t time_ms);

 private:
  // Calls `read` again and again, until the program ends.
  void repeat(std::chrono::milliseconds interval, const std::function<void()>& read);
  void read_machine();
  void read_engine();
  std::optional<ProgramUse> use_of(const std::vector<int>& processes, const std::map<int, double>& before,
                                   double seconds);

  std::function<std::shared_ptr<const Engine>()> engine_;
  Mutex mutex_;
  std::condition_variable_any changed_;
  bool closing_ GUARDED_BY(mutex_) = false;
  Clock::time_point looked_at_ GUARDED_BY(mutex_);
  std::deque<MachineSample> machine_ GUARDED_BY(mutex_);
  std::deque<EngineSample> served_ GUARDED_BY(mutex_);
  std::optional<WatchedEngine> watched_ GUARDED_BY(mutex_);
  std::vector<int> engine_processes_ GUARDED_BY(mutex_);

  // Each reading thread keeps what it read last, to work out rates. No other thread touches these.
  std::optional<Gpus> gpus_;
  std::vector<CoreTimes> cores_;
  std::map<int, double> cpu_seconds_;
  Clock::time_point machine_read_at_;
  std::map<std::string, double> totals_;
  Clock::time_point engine_read_at_;
  int engine_reads_ = 0;
  std::vector<std::thread> threads_;
};

}  // namespace seeit
