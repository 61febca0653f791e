#include "model/layers/attention.h"

#include <cmath>

#include "model/kernels/attention.h"
#include "model/kernels/pointwise.h"

namespace seeit {
namespace {

constexpr int kQueriesPerTask = 24;

// A task groups queries that read the same keys and values.
struct AttentionTask {
  const Sequence* sequence;
  int kv_head;
  std::vector<Query> queries;
};

// Says where one RoPE's cosines begin in a token's row of angles. As many sines follow them.
int angles_at(const ModelConfig& config, std::size_t rope) {
  std::size_t at = 0;
  for (const Rope& earlier : std::span(config.ropes).first(rope)) at += 2 * earlier.frequencies.size();
  return static_cast<int>(at);
}

class Attention {
 public:
  Attention(const Batch& batch, const Mixer& mixer, int layer)
      : batch_(batch), mixer_(mixer), layer_(layer) {}

  void run(bool only_read) {
    batch_.project(mixer_.inputs, batch_.rows.normed, inputs_);
    batch_.rows.inner.reshape(batch_.count(), shape_.width());
    batch_.for_each_row([&](int row) {
      prepare_queries(row);
      if (!shape_.lender) remember(row);
    });
    const std::vector<AttentionTask> tasks = plan(only_read);
    // The last tokens have most to look at, so they go first and no thread is left waiting.
    batch_.pool.run(static_cast<int>(tasks.size()),
                    [&](int index) { gather(tasks[tasks.size() - 1 - index]); });
  }

 private:
  // A token's inputs are each head's query, with its gate if it has one, then the keys, then the values.
  float* query(int row, int head) { return inputs_[row] + head * (is_gated_ ? 2 : 1) * size_; }
  float* key(int row, int head) { return query(row, shape_.heads) + head * size_; }

  void turn(float* vector, int row) {
    if (!shape_.rope) return;
    const auto pairs = static_cast<int>(batch_.config.ropes[*shape_.rope].frequencies.size());
    const float* cosines = batch_.rows.angles[row] + angles_at(batch_.config, *shape_.rope);
    rotate(vector, cosines, cosines + pairs, pairs);
  }

  void prepare_queries(int row) {
    const auto [rate, span] = batch_.config.query_growth;
    const int spans = batch_.places[row].position / span;
    const float factor = shape_.query_scale * (1 + rate * std::log1p(static_cast<float>(spans)));
    for (int head = 0; head < shape_.heads; ++head) {
      normalize(mixer_.query_norm, query(row, head), query(row, head));
      turn(query(row, head), row);
      scale_by(query(row, head), factor, size_);
    }
  }

  // Puts a token's keys and values in the cache.
  void remember(int row) {
    const Place& place = batch_.places[row];
    std::vector<float> copy;
    for (int head = 0; head < shape_.kv_heads; ++head) {
      float* own_key = key(row, head);
      if (shape_.keys_are_values) copy.assign(own_key, own_key + size_);
      float* value = shape_.keys_are_values ? copy.data() : own_key + shape_.kv_width();
      normalize(mixer_.value_norm, value, value);
      normalize(mixer_.key_norm, own_key, own_key);
      turn(own_key, row);
      batch_.cache.block(*place.sequence, place.position / kPageTokens, layer_, head)
          .store(place.position % kPageTokens, own_key, value);
    }
  }

  std::vector<AttentionTask> plan(bool only_read) {
    std::vector<AttentionTask> tasks;
    const int group = shape_.heads / shape_.kv_heads;
    for (int kv_head = 0; kv_head < shape_.kv_heads; ++kv_head) {
      for (int row = 0; row < batch_.count(); ++row) {
        const Place& place = batch_.places[row];
        if (only_read && !place.is_read) continue;
        if (tasks.empty() || tasks.back().kv_head != kv_head || tasks.back().sequence != place.sequence ||
            std::ssize(tasks.back().queries) >= kQueriesPerTask) {
          tasks.push_back({.sequence = place.sequence, .kv_head = kv_head});
          tasks.back().queries.reserve(std::min(kQueriesPerTask, group * batch_.count()));
        }
        for (int head = kv_head * group; head < (kv_head + 1) * group; ++head) {
          tasks.back().queries.push_back(
              {.vector = query(row, head),
               .length = place.position + 1,
               .output = batch_.rows.inner[row] + head * size_,
               .shares = place.trace != nullptr ? place.trace->shares_to_fill(layer_, head) : nullptr});
        }
      }
    }
    return tasks;
  }

  void gather(const AttentionTask& task) const {
    thread_local std::vector<KvBlock> blocks;
    blocks.clear();
    for (int page = 0; page * kPageTokens < task.queries.back().length; ++page)
      blocks.push_back(batch_.cache.block(*task.sequence, page, layer_, task.kv_head));
    attend(task.queries, blocks, shape_.window);
    if (!is_gated_) return;
    for (const Query& each : task.queries) sigmoid_gate(each.vector + size_, each.output, size_, each.output);
  }

  const Batch& batch_;
  const Mixer& mixer_;
  int layer_;
  const MixerShape& shape_ = batch_.config.mixer(layer_);
  int size_ = shape_.head_size;
  bool is_gated_ = batch_.config.layer.gates_attention;
  Rows& inputs_ = batch_.rows.wide;
};

}  // namespace

void find_angles(const Batch& batch) {
  const std::vector<Rope>& ropes = batch.config.ropes;
  batch.rows.angles.reshape(batch.count(), angles_at(batch.config, ropes.size()));
  batch.for_each_row([&](int row) {
    float* angles = batch.rows.angles[row];
    for (const Rope& rope : ropes) {
      const std::size_t pairs = rope.frequencies.size();
      for (std::size_t pair = 0; pair < pairs; ++pair) {
        const float angle = static_cast<float>(batch.places[row].position) * rope.frequencies[pair];
        angles[pair] = std::cos(angle) * rope.amplitude;
        angles[pairs + pair] = std::sin(angle) * rope.amplitude;
      }
      angles += 2 * pairs;
    }
  });
}

void run_attention(const Batch& batch, const Mixer& mixer, int layer, bool only_read) {
  Attention(batch, mixer, layer).run(only_read);
}

}  // namespace seeit
