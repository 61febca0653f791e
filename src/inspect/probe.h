#pragma once

#include <string>

#include "engine/engine.h"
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

// Size is not coherency: plants a fact at several depths in books of growing length, and measures the odds
// that the model recalls it.
class Probe {
 public:
  // Throws if the plan cannot be carried out.
  Probe(Engine& engine, const TokenCounter& counter, const ProbePlan& plan, int number);

  // Calls `on_progress` after each book, and twice a second within a long one.
  Task<> run(std::function<void()> on_progress);
  const ProbeState& state() const { return state_; }

 private:
  Engine& engine_;
  ProbeBooks books_;
  ProbeState state_;
};

}  // namespace seeit
