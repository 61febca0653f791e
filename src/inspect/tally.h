#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "inspect/replay.h"

namespace seeit {

struct TallyPlan {
  static constexpr int kMaxSamples = 400;
  static constexpr int kMaxTokens = 64;

  int samples = 200;
  int tokens = 1;          // This is the length of each sample.
  std::uint32_t seed = 0;  // Sample n uses this plus n.
};

struct TallyRow {
  TokenIds ids;
  std::string text;
  int count = 0;
  double p = 0;  // The odds of these very tokens, after the dials.
};

// Everything that is too unlikely for a row of its own.
struct TallyRest {
  int count = 0;
  double p = 0;
  std::vector<TallyRow> examples;
};

struct TallyState {
  int tally = 0;  // The number that start() gave.
  int samples = 0;
  int done = 0;
  bool finished = false;
  std::optional<std::string> error;
  int distinct = 0;
  std::vector<TallyRow> groups;
  TallyRest rest;
};

// "Sample 200 times": draws many ways on from one position, groups the equal ones, and publishes the counts
// beside the odds as they come in. One tally runs at a time.
class Tally {
 public:
  // The engine's threads call it too, with the tally's lock held, so it must not call the tally.
  using Publish = std::function<void(const TallyState&)>;

  Tally(Engine& engine, Publish publish) : engine_(engine), publish_(std::move(publish)) {}
  ~Tally() { stop(); }

  // Stops the tally before it, and returns this one's number.
  int start(const Moment& moment, const Replay& replay, const TallyPlan& plan);
  void stop();

 private:
  class Run;

  Engine& engine_;
  Publish publish_;
  std::mutex mutex_;
  std::shared_ptr<Run> run_;
  int last_number_ = 0;
};

}  // namespace seeit
