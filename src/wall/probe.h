#pragma once

#include <mutex>
#include <string>

#include "conversation/event_log.h"
#include "engine/errands.h"
#include "wall/probe_book.h"

namespace seeit {

struct ProbePlan {
  static constexpr int kShortest = 128;

  std::string fact = "The password for the garden gate is walnut.";
  int longest = 2048;
};

// Size is not coherency: plants a fact at several depths in books of growing length, and publishes the odds
// that the model recalls it. One probe runs at a time.
class Probe {
 public:
  Probe(Engine& engine, const TokenCounter& counter, EventLog& events)
      : engine_(engine), counter_(counter), events_(events), errands_(engine) {}

  // Stops the probe before it, and returns this one's number.
  int start(const ProbePlan& plan);
  void stop();

 private:
  void run(const ProbeBooks& books, int longest, int number);
  void publish(int number, const Json& news);

  Engine& engine_;
  const TokenCounter& counter_;
  EventLog& events_;
  std::mutex mutex_;
  int last_number_ = 0;
  Json state_;  // Null unless a probe is running.
  Clock::time_point published_at_;
  Errands errands_;  // Last: its thread uses the members above.
};

}  // namespace seeit
