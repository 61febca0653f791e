#include "model/transformer.h"

#include <algorithm>
#include <cmath>

#include "model/kernels/attention.h"
#include "model/kernels/matmul.h"
#include "model/kernels/pointwise.h"

namespace seeit {
namespace {

constexpr int kQueriesPerTask = 24;

// Holds a row of numbers for each token in the batch.
class Rows {
 public:
  Rows(std::size_t count, int width) : width_(width), numbers_(count * width) {}
  float* operator[](std::size_t row) { return &numbers_[row * width_]; }
  std::size_t width() const { return width_; }
  void copy(std::size_t from, std::size_t to) { std::copy_n((*this)[from], width_, (*this)[to]); }
  std::vector<float> release(std::size_t count) {
    numbers_.resize(count * width_);
    return std::move(numbers_);
  }

 private:
  std::size_t width_;
  std::vector<float> numbers_;
};

// Most models have no such factors, so a factor of 1 costs nothing.
void scale(float* numbers, int count, float factor) {
  if (factor != 1) std::for_each_n(numbers, count, [factor](float& number) { number *= factor; });
}

// A place says to which sequence and position one token of the batch belongs.
struct Place {
  const Sequence* sequence;
  int position;
  TokenId token;
  std::span<const std::shared_ptr<Hook>> hooks;
  Trace* trace = nullptr;
  bool is_read = true;
};

// A task groups queries that read the same keys and values.
struct AttentionTask {
  const Sequence* sequence;
  int kv_head;
  std::vector<Query> queries;
};

// A pass takes one batch through the model. Read run() first.
class Pass {
 public:
  Pass(const Transformer& model, std::vector<Place> places, const KvCache& cache, ThreadPool& pool)
      : config_(model.config()),
        weights_(model.weights()),
        cache_(cache),
        pool_(pool),
        places_(std::move(places)) {}

  std::vector<float> run(int first_layer) {
    if (first_layer == 0) embed();
    call_hooks(HookPoint::kResidual, first_layer - 1, stream_);
    find_angles();
    plan_attention();
    for (int index = first_layer; index < config_.layers; ++index) {
      const Layer& layer = weights_.layers[index];

      // Attention: each token gathers what it needs from the tokens before it.
      normalize_stream(layer.attention_norm);
      project(layer.qkv, normed_, qkv_);
      for_each_row([&](int row) { remember(layer, index, row); });
      if (index + 1 == config_.layers) drop_unread_rows();
      attend_all(index);
      call_hooks(HookPoint::kHeads, index, attended_);
      project(layer.attention_output, attended_, update_);
      add_update(layer.attention_update_norm, HookPoint::kAttentionUpdate, index);

      // The MLP: each token works on what it has gathered, by itself.
      normalize_stream(layer.mlp_norm);
      project(layer.mlp_up, normed_, expanded_);
      for_each_row([&](int row) { activate(layer, row); });
      project(layer.mlp_down, activated_, update_);
      add_update(layer.mlp_update_norm, HookPoint::kMlpUpdate, index);
      call_hooks(HookPoint::kResidual, index, stream_);
      leave_traces(index);
    }
    drop_unread_rows();  // A pass that starts above the last layer still has them.
    for (int row = 0; row < count(); ++row) finish(row, normed_[row]);
    return normed_.release(count());
  }

 private:
  int count() const { return static_cast<int>(places_.size()); }

  template <class Work>
  void for_each_row(const Work& work) {
    pool_.run(count(), work);
  }

  // A token starts as its row of the embeddings. Some models add one for its position.
  void embed() {
    const std::size_t width = config_.width;
    for (int row = 0; row < count(); ++row) {  // In a browser, the pool's threads cannot read files.
      const Place& place = places_[row];
      weights_.token_embeddings->read(place.token * width, {stream_[row], width});
      scale(stream_[row], config_.width, config_.embedding_scale);
      if (weights_.position_embeddings) {
        weights_.position_embeddings->read(place.position * width, {update_[row], width});
        add_to(stream_[row], update_[row], config_.width);
      }
    }
  }

  void call_hooks(HookPoint point, int layer, Rows& rows) {
    for (int row = 0; row < count(); ++row) {
      for (const std::shared_ptr<Hook>& hook : places_[row].hooks)
        hook->at(point, layer, places_[row].position, {rows[row], rows.width()});
    }
  }

  // Gives a token's cosines for one RoPE. As many sines follow them.
  float* angles(int row, int rope) { return angles_[row] + rope * config_.head_size; }

  void find_angles(int row, int index) {
    const Rope& rope = config_.ropes[index];
    const std::size_t pairs = rope.frequencies.size();
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      const float angle = static_cast<float>(places_[row].position) * rope.frequencies[pair];
      angles(row, index)[pair] = std::cos(angle) * rope.amplitude;
      angles(row, index)[pairs + pair] = std::sin(angle) * rope.amplitude;
    }
  }

  void add_update(const Norm& norm, HookPoint point, int layer) {
    for (int row = 0; !norm.gain.empty() && row < count(); ++row) normalize(norm, update_[row], update_[row]);
    scale(update_[0], count() * config_.width, config_.update_scale);
    call_hooks(point, layer, update_);
    add_to(stream_[0], update_[0], count() * config_.width);
  }

  void normalize(const Norm& norm, const float* in, float* out) const {
    const auto size = static_cast<int>(norm.gain.size());
    if (norm.kind == NormKind::kRms) {
      rms_norm(in, norm.gain.data(), config_.norm_epsilon, size, out);
    } else {
      layer_norm(in, norm.gain.data(), norm.bias.data(), config_.norm_epsilon, size, out);
    }
  }

  void normalize_stream(const Norm& norm) {
    for (int row = 0; row < count(); ++row) normalize(norm, stream_[row], normed_[row]);
  }

  // Makes a token's hidden state ready to be scored.
  void finish(int row, float* out) {
    normalize(weights_.final_norm, stream_[row], out);
    scale(out, config_.width, config_.score_scale);
  }

  void leave_traces(int layer_index) {
    for (int row = 0; row < count(); ++row) {
      if (Trace* trace = places_[row].trace) finish(row, trace->finish_layer(layer_index));
    }
  }

  void project(const Linear& linear, Rows& in, Rows& out) {
    if (count() == 0) return;
    matmul(linear.matrices, in[0], count(), out[0], pool_);
    if (linear.bias.empty()) return;
    for (int row = 0; row < count(); ++row)
      add_to(out[row], linear.bias.data(), static_cast<int>(linear.bias.size()));
  }

  // Turns a token's queries and keys by its position, and puts its keys and values in the cache.
  void remember(const Layer& layer, int layer_index, int row) {
    const int size = config_.head_size;
    const std::optional<int> rope = config_.sights[layer_index].rope;
    const int pairs = rope ? static_cast<int>(config_.ropes[*rope].frequencies.size()) : 0;
    for (int head = 0; head < config_.heads + config_.kv_heads; ++head) {
      float* vector = qkv_[row] + head * size;
      const Norm& norm = head < config_.heads ? layer.query_norm : layer.key_norm;
      if (!norm.gain.empty()) normalize(norm, vector, vector);
      if (rope) rotate(vector, angles(row, *rope), angles(row, *rope) + pairs, pairs);
    }
    scale(qkv_[row], config_.query_width(), config_.query_scale);
    const Place& place = places_[row];
    for (int head = 0; head < config_.kv_heads; ++head) {
      const float* key = qkv_[row] + config_.query_width() + head * size;
      cache_.block(*place.sequence, place.position / kPageTokens, layer_index, head)
          .store(place.position % kPageTokens, key, key + config_.kv_width());
    }
  }

  void find_angles() {
    for_each_row([&](int row) {
      for (int rope = 0; rope < std::ssize(config_.ropes); ++rope) find_angles(row, rope);
    });
  }

  // Once the last layer has a token's keys and values, nothing else of it reaches a later token.
  void drop_unread_rows() {
    if (std::ranges::all_of(places_, &Place::is_read)) return;
    for (int row = 0, kept = 0; row < count(); ++row) {
      if (!places_[row].is_read || kept++ == row) continue;
      stream_.copy(row, kept - 1);
      qkv_.copy(row, kept - 1);
    }
    std::erase_if(places_, [](const Place& place) { return !place.is_read; });
    plan_attention();
  }

  void plan_attention() {
    tasks_.clear();
    const int group = config_.heads / config_.kv_heads;
    for (int head = 0; head < config_.kv_heads; ++head) {
      for (int row = 0; row < count(); ++row) {
        const Place& place = places_[row];
        if (row == 0 || tasks_.back().sequence != place.sequence ||
            std::ssize(tasks_.back().queries) >= kQueriesPerTask) {
          tasks_.push_back({.sequence = place.sequence, .kv_head = head});
        }
        for (int member = 0; member < group; ++member) {
          const int query_head = head * group + member;
          const int offset = query_head * config_.head_size;
          tasks_.back().queries.push_back(
              {.vector = qkv_[row] + offset,
               .length = place.position + 1,
               .output = attended_[row] + offset,
               .shares = place.trace != nullptr ? place.trace->shares_now(query_head) : nullptr});
        }
      }
    }
  }

  void attend_all(int layer_index) {
    pool_.run(static_cast<int>(tasks_.size()), [&](int index) {
      const AttentionTask& task = tasks_[index];
      thread_local std::vector<KvBlock> blocks;
      blocks.clear();
      for (int page = 0; page * kPageTokens < task.queries.back().length; ++page) {
        blocks.push_back(cache_.block(*task.sequence, page, layer_index, task.kv_head));
      }
      attend(task.queries, blocks, config_.sights[layer_index].window);
    });
  }

  void activate(const Layer& layer, int row) {
    if (layer.activation == Activation::kGelu) {
      gelu(expanded_[row], config_.mlp_width, activated_[row]);
    } else {
      const auto gated = layer.activation == Activation::kSwiGlu ? swiglu : geglu;
      gated(expanded_[row], expanded_[row] + config_.mlp_width, config_.mlp_width, activated_[row]);
    }
  }

  const ModelConfig& config_;
  const Weights& weights_;
  const KvCache& cache_;
  ThreadPool& pool_;
  std::vector<Place> places_;
  std::vector<AttentionTask> tasks_;

  Rows stream_{places_.size(), config_.width};  // Every layer adds to these hidden states.
  Rows normed_{places_.size(), config_.width};
  Rows update_{places_.size(), config_.width};
  Rows qkv_{places_.size(), config_.qkv_width()};
  Rows attended_{places_.size(), config_.query_width()};
  Rows expanded_{places_.size(), config_.mlp_up_width()};
  Rows activated_{places_.size(), config_.mlp_width};
  Rows angles_{places_.size(), static_cast<int>(config_.ropes.size()) * config_.head_size};
};

}  // namespace

std::vector<float> Transformer::forward(std::span<const Extension> batch, const KvCache& cache,
                                        ThreadPool& pool, int first_layer) const {
  std::vector<Place> places;
  for (const auto& [sequence, tokens, trace, hooks, unread] : batch) {
    int position = sequence->size();
    for (const TokenId token : tokens) {
      if (token < 0 || token >= config_.vocabulary) throw Error("The model has no token {}.", token);
      if (position >= config_.context) throw Error("The model's context ends at {} tokens.", config_.context);
      const bool is_read = position >= sequence->size() + unread;
      places.push_back(
          {.sequence = sequence, .position = position++, .token = token, .hooks = hooks, .is_read = is_read});
    }
    if (trace != nullptr) places.back().trace = &(*trace = Trace(config_, position));
  }
  std::vector<float> hidden = Pass(*this, std::move(places), cache, pool).run(first_layer);
  for (const Extension& each : batch)
    std::ranges::copy(each.tokens, std::back_inserter(each.sequence->tokens));
  return hidden;
}

const std::vector<float>& Transformer::mean_output_row() const {
  std::call_once(mean_is_found_, [&] {
    constexpr std::size_t kRowsAtOnce = 256;
    const std::size_t width = config_.width;
    const std::size_t vocabulary = config_.vocabulary;
    std::vector<float> sums(width);
    std::vector<float> rows;
    for (std::size_t first = 0; first < vocabulary; first += kRowsAtOnce) {
      rows.resize(std::min(kRowsAtOnce, vocabulary - first) * width);
      weights_.output_on_disk->read(first * width, rows);
      for (std::size_t row = 0; row < rows.size(); row += width)
        add_to(sums.data(), &rows[row], config_.width);
    }
    for (std::size_t column = 0; column < weights_.output_scales.size(); ++column)
      sums[column] *= weights_.output_scales[column];
    scale(sums.data(), config_.width, 1.0F / static_cast<float>(vocabulary));
    mean_output_row_ = std::move(sums);
  });
  return mean_output_row_;
}

void Transformer::score(std::span<const float> hidden, std::span<float> scores, ThreadPool& pool) const {
  if (!std::ranges::all_of(hidden, [](float value) { return std::isfinite(value); })) {
    throw Error("The model's numbers overflowed, so its weights are probably damaged. Download it again.");
  }
  matmul(weights_.output, hidden.data(), static_cast<int>(hidden.size()) / config_.width, scores.data(),
         pool);
}

}  // namespace seeit
