#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "inspect/replay.h"
#include "inspect/sample_counts.h"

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
  int tally = 0;  // Tells one tally's events from another's.
  int samples = 0;
  int done = 0;
  bool finished = false;
  std::optional<std::string> error;
  int distinct = 0;
  std::vector<TallyRow> groups;
  TallyRest rest;
};

// Rolls the dice for one token again and again. That needs no model: the scores are there already.
Task<SampleCounts> draw_next_tokens(const Replay& replay, int samples, std::uint32_t seed);

// "Sample 200 times": draws many ways on from one position, and counts the equal ones beside their odds.
class Tally {
 public:
  // Throws if the plan cannot be carried out.
  Tally(Engine& engine, Moment moment, Replay replay, const TallyPlan& plan, int number);

  // Calls `on_progress` a few times a second.
  Task<> run(std::function<void()> on_progress);
  TallyState state() const;

 private:
  std::vector<TallyRow> with_texts(const std::vector<SampleGroup>& groups) const;

  Engine& engine_;
  Moment moment_;
  Replay replay_;
  TallyPlan plan_;
  int number_;
  SampleCounts counts_;
};

}  // namespace seeit
