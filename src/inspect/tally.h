#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "conversation/event_log.h"
#include "engine/engine.h"
#include "inspect/replay.h"

namespace seeit {

struct TallyPlan {
  static constexpr int kMaxSamples = 400;
  static constexpr int kMaxTokens = 64;

  int samples = 200;
  int tokens = 1;          // In each sample.
  std::uint32_t seed = 0;  // Sample n uses this plus n.
};

// "Sample 200 times": draws many ways on from one position, groups the equal ones, and publishes the counts
// beside the odds as they come in. One tally runs at a time.
class Tally {
 public:
  Tally(Engine& engine, EventLog& events) : engine_(engine), events_(events) {}
  ~Tally() { stop(); }

  // Stops the tally before it, and returns this one's number.
  int start(const Moment& moment, const Replay& replay, const TallyPlan& plan);
  void stop();

 private:
  class Run;

  Engine& engine_;
  EventLog& events_;
  std::mutex mutex_;
  std::shared_ptr<Run> run_;
  int last_number_ = 0;
};

}  // namespace seeit
