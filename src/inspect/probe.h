#pragma once

#include <string>

#include "engine/background_jobs.h"
#include "inspect/probe_book.h"

namespace seeit {

struct ProbePlan {
  static constexpr int kShortest = 128;

  std::string fact = "The password for the garden gate is walnut.";
  int longest = 2048;
};

struct ProbePoint {
  int length = 0;
  int tokens = 0;
  std::optional<double> depth;  // Unset for the book without the fact.
  double p = 0;
  std::string favourite;
};

struct ProbeState {
  int number = 0;
  ProbePlan plan;
  std::string word;
  std::vector<ProbePoint> points;
  double progress = 0;
  bool finished = false;
  std::optional<std::string> error;
};

// Size is not coherency: plants a fact at several depths in books of growing length, and publishes the odds
// that the model recalls it. One probe runs at a time. Any thread may call it.
class Probe {
 public:
  using Publish = std::function<void(const ProbeState&)>;

  Probe(Engine& engine, const TokenCounter& counter, MainLoop* loop, Publish publish)
      : engine_(engine), counter_(counter), publish_(std::move(publish)), jobs_(engine, loop) {}

  // Stops the probe before it, and returns this one's number.
  int start(const ProbePlan& plan);
  void stop();

 private:
  struct Trial;

  static std::vector<Trial> trials_up_to(int longest, double attention_share);
  BackgroundJob job_for(const Trial& trial, const std::shared_ptr<const ProbeBooks>& books, int number);
  void report_progress(int number, double progress);
  void add_point(int number, const Trial& trial, ProbePoint point);
  void finish(int number, std::optional<std::string> error) REQUIRES(mutex_);

  Engine& engine_;
  const TokenCounter& counter_;
  Publish publish_;
  Mutex mutex_;
  ProbeState state_ GUARDED_BY(mutex_){.finished = true};
  Clock::time_point published_at_ GUARDED_BY(mutex_);
  BackgroundJobs jobs_;  // It comes last, so that its thread ends before the members above.
};

}  // namespace seeit
