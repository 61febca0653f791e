#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "engine/builtin/job.h"
#include "engine/builtin/prefix_cache.h"
#include "model/transformer.h"

namespace seeit {

// Shares the model among jobs. Each pass through it carries a token of every answer that is ready
// and one chunk of one prompt, so no job keeps another waiting for longer than that.
class Scheduler {
 public:
  static constexpr int kBatchTokens = 48;
  static constexpr int kChunkTokens = 48;
  // A recurrent model's state is kept this often, as well as at a lane's own checkpoints.
  static constexpr int kCheckpointTokens = 128;
  // A new question must wait for one of these. Trials take whole chunks, since someone waits for those too.
  static constexpr int kBackgroundChunkTokens = 16;

  // Says how many tokens of a prompt go through this model together.
  static int chunk_tokens(const ModelConfig& config);

  // Jobs pick their tokens and call their listeners on `job_pool`.
  Scheduler(const Transformer& model, KvCache& cache, ThreadPool& pool, ThreadPool& job_pool)
      : model_(model), cache_(cache), pool_(pool), job_pool_(job_pool) {}

  void add(std::shared_ptr<ScheduledJob> job) {
    entries_.push_back({.job = std::move(job), .arrival = ++arrivals_});
  }
  std::size_t size() const { return entries_.size(); }

  // Returns when the next pass is due.
  Clock::time_point run_pass();
  void fail_all(const std::string& message);

 private:
  struct Entry {
    std::shared_ptr<ScheduledJob> job;
    std::uint64_t arrival = 0;
    std::uint64_t last_pass = 0;
    bool ready = false;
  };
  // A lane's share of a pass. Its twins hold the very same tokens, and get a copy of the result.
  struct Slot {
    ScheduledJob* job = nullptr;
    Lane* lane = nullptr;
    int count = 0;
    std::vector<Lane*> twins;
  };

  std::vector<Slot> plan(const std::vector<Entry*>& ready);
  void borrow_prefix(Lane& lane);
  bool make_room(Entry& entry, Lane& lane, int count);
  bool forget_some_states();
  void keep_states(Lane& lane, int count);
  void run(const std::vector<Slot>& slots);
  void retire_finished();

  const Transformer& model_;
  KvCache& cache_;
  ThreadPool& pool_;
  ThreadPool& job_pool_;
  std::list<Entry> entries_;  // The oldest comes first.
  PrefixCache recent_{cache_};
  std::uint64_t arrivals_ = 0;
  std::uint64_t pass_ = 0;
};

}  // namespace seeit
