#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/hooks.h"
#include "model/kv_cache.h"
#include "model/layer_weights.h"
#include "model/thread_pool.h"
#include "model/trace.h"

// The tokens of one pass, and the small steps that every kind of layer takes on them.
namespace seeit {

// Holds a row of numbers for each token.
class Rows {
 public:
  // The numbers are then whatever an earlier use left there.
  Rows& reshape(std::size_t count, int width) {
    width_ = width;
    if (numbers_.size() < count * width_) numbers_.resize(count * width_);
    return *this;
  }
  float* operator[](std::size_t row) { return numbers_.data() + row * width_; }
  int width() const { return static_cast<int>(width_); }
  void copy(std::size_t from, std::size_t to) { std::copy_n((*this)[from], width_, (*this)[to]); }

 private:
  std::size_t width_ = 0;
  std::vector<float> numbers_;
};

// A place says to which sequence and position one token of the batch belongs.
struct Place {
  const Sequence* sequence;
  int position;
  TokenId token;
  std::span<const std::shared_ptr<Hook>> hooks;
  Trace* trace = nullptr;
  bool is_read = true;
  float* kept_state = nullptr;  // If set, it gets the recurrent layers' state after this token.

  int tokens_before_in_batch() const { return position - sequence->size(); }
};

// The rows from `first` up to `end` are one sequence's.
struct Run {
  int first;
  int end;
  float* state;  // A layer's own.
};

// These outlive a pass, because fresh memory is slow to touch.
struct Workspace {
  Rows stream;  // The residual: every layer adds to it.
  Rows normed;
  Rows update;
  Rows wide;   // What a step's first matrix makes.
  Rows inner;  // What its last matrix takes. For a mixer, that is the heads' outputs.
  Rows spare;
  Rows angles;
  Rows layer_embeddings;
};

struct Batch {
  const ModelConfig& config;
  const KvCache& cache;
  ThreadPool& pool;
  Workspace& rows;
  std::vector<Place> places;

  int count() const { return static_cast<int>(places.size()); }

  template <class Work>
  void for_each_row(const Work& work) const {
    constexpr int kRowsPerTask = 4;
    pool.run(divide_up(count(), kRowsPerTask), [&](int task) {
      for (int row = task * kRowsPerTask; row < std::min(count(), (task + 1) * kRowsPerTask); ++row)
        work(row);
    });
  }

  void project(const Linear& linear, Rows& in, Rows& out) const;
  void normalize_all(const Norm& norm, Rows& in, Rows& out) const;
  void call_hooks(HookPoint point, int layer, Rows& numbers) const;
  std::vector<Run> runs(int layer) const;
};

// A norm that a layer lacks does nothing, so `out` must then be `in`.
void normalize(const Norm& norm, const float* in, float* out);
void apply_linear(const Linear& linear, Rows& in, int count, Rows& out, ThreadPool& pool);
float sigmoid(float x);

}  // namespace seeit
