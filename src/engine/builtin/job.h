#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "model/hooks.h"
#include "model/kv_cache.h"
#include "model/trace.h"

namespace seeit {

// The last layer's output at one position. One product with a matrix turns it into the scores.
struct HiddenState : KeptPosition {
  explicit HiddenState(std::span<const float> row) : numbers(row.begin(), row.end()) {}

  std::vector<float> numbers;
};

// What the model makes of one position.
struct Prediction {
  std::shared_ptr<const HiddenState> hidden;
  std::span<const float> scores;
  std::shared_ptr<const void> scores_owner;
};

// One sequence that a job wants run. The job appends to `tokens` and takes from `predictions`;
// the rest is the worker's.
struct Lane {
  TokenIds tokens;
  int most_borrowed = INT32_MAX;  // The tokens from there on must run, even if another sequence has them.
  Hooks hooks;
  int recorded_from = INT32_MAX;
  // Set if it runs recorded tokens again from this layer on. Its pages are then of no use to another lane.
  std::optional<int> rerun_from;
  std::shared_ptr<Trace> trace;
  int next_wanted = 0;  // Predictions are made from this position on.
  std::deque<Prediction> predictions;
  // Where a later request is likely to part from these tokens. A recurrent model's state is kept at each.
  std::map<int, KeptState::Kind> checkpoints;
  Sequence done;
  int reused = 0;               // Tokens that some other sequence had already run.
  std::optional<int> parts_at;  // From there on, `done` has tokens that were taken back.

  int missing() const { return static_cast<int>(tokens.size()) - done.size(); }
  // Drops the last tokens, and puts back the prediction that the first of them was picked from.
  void take_back(int count, Prediction prediction) {
    tokens.resize(tokens.size() - count);
    next_wanted = static_cast<int>(tokens.size());
    parts_at = std::min(parts_at.value_or(next_wanted), next_wanted);
    predictions = {std::move(prediction)};
  }
};

// Work that the worker does a little at a time. Its calls never overlap.
class ScheduledJob {
 public:
  virtual ~ScheduledJob() = default;

  // Says when the job may go on, which is Clock::time_point::max() while it waits for the user.
  // A job that has been told to stop finishes here.
  virtual Clock::time_point poll(Clock::time_point now) = 0;
  // The worker calls this when every lane has a prediction. The job takes one from each.
  virtual void advance() = 0;
  // The worker calls this after each chunk of a long prompt but the last.
  virtual void report_prefill() = 0;
  virtual void fail(const std::string& message) = 0;

  std::vector<Lane> lanes;
  bool background = false;
  bool trial = false;
  bool finished = false;
};

}  // namespace seeit
