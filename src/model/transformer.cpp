#include "model/transformer.h"

#include <algorithm>
#include <cmath>

#include "model/kernels/matmul.h"
#include "model/kernels/pointwise.h"
#include "model/layers/attention.h"
#include "model/layers/convolution.h"
#include "model/layers/delta_net.h"
#include "model/layers/embeddings.h"
#include "model/layers/experts.h"
#include "model/layers/mlp.h"

namespace seeit {
namespace {

// A pass takes one batch through the model. Read run() first.
class Pass {
 public:
  Pass(const Weights& weights, Batch batch) : weights_(weights), batch_(std::move(batch)) {}

  std::vector<float> run(int first_layer) {
    embed_tokens(batch_, weights_);
    batch_.call_hooks(HookPoint::kResidual, first_layer - 1, rows_.stream);
    find_angles(batch_);
    for (int index = first_layer; index < config_.layers; ++index) {
      const Layer& layer = weights_.layers[index];
      const LayerShape& shape = config_.shapes[index];

      // The mixer: each token gathers what it needs from the tokens before it.
      batch_.normalize_all(layer.mixer.norm, rows_.stream, rows_.normed);
      mix(layer.mixer, index);
      batch_.call_hooks(HookPoint::kHeads, index, rows_.inner);
      join_heads(layer.mixer, shape.mixer);
      add_update(layer.mixer.update_norm, HookPoint::kMixerUpdate, index);

      // The MLP, its experts, or both: each token works on what it has gathered, by itself.
      batch_.normalize_all(layer.mlp_norm, rows_.stream, rows_.normed);
      if (shape.mlp_width > 0)
        run_mlp(layer.mlp, config_.layer.activation, rows_, batch_.count(), batch_.pool);
      if (shape.has_experts) run_experts(batch_, layer.experts, index);
      add_update(layer.mlp_update_norm, HookPoint::kMlpUpdate, index);

      // Gemma 4 then reminds the layer which token this is.
      if (weights_.layer_embeddings) {
        run_layer_embedding(batch_, layer.embedding, index);
        add_update(layer.embedding_update_norm, HookPoint::kEmbeddingUpdate, index);
      }
      scale_by(rows_.stream[0], layer.residual_scale, batch_.count() * config_.width);
      batch_.call_hooks(HookPoint::kResidual, index, rows_.stream);
      leave_traces(index);
    }
    std::vector<float> hidden;
    for (int row = 0; row < batch_.count(); ++row) {
      if (!batch_.places[row].is_read) continue;  // A pass that starts above the last layer still has these.
      hidden.resize(hidden.size() + config_.width);
      finish(row, &hidden[hidden.size() - config_.width]);
    }
    return hidden;
  }

 private:
  void mix(const Mixer& mixer, int index) {
    // After the last layer that keeps anything, nothing else of a token reaches a later token.
    const bool keeps_last =
        std::ranges::all_of(std::span(config_.shapes).subspan(index + 1),
                            [](const LayerShape& later) { return later.mixer.lender.has_value(); });
    const MixerKind kind = config_.mixer(index).kind;
    if (kind == MixerKind::kAttention) run_attention(batch_, mixer, index, keeps_last);
    if (kind == MixerKind::kDeltaNet) run_delta_net(batch_, mixer, index);
    if (kind == MixerKind::kConvolution) run_convolution(batch_, mixer, index);
    if (keeps_last) drop_unread_rows();
  }

  void join_heads(const Mixer& mixer, const MixerShape& shape) {
    if (mixer.stored_heads.empty()) return batch_.project(mixer.output, rows_.inner, rows_.update);
    rows_.spare.reshape(batch_.count(), shape.width());
    batch_.for_each_row([&](int row) {
      for (int head = 0, size = shape.head_size; head < shape.heads; ++head)
        std::copy_n(rows_.inner[row] + head * size, size, rows_.spare[row] + mixer.stored(head) * size);
    });
    batch_.project(mixer.output, rows_.spare, rows_.update);
  }

  void add_update(const Norm& norm, HookPoint point, int layer) {
    batch_.normalize_all(norm, rows_.update, rows_.update);
    scale_by(rows_.update[0], config_.update_scale, batch_.count() * config_.width);
    batch_.call_hooks(point, layer, rows_.update);
    batch_.for_each_row([&](int row) { add_to(rows_.stream[row], rows_.update[row], config_.width); });
  }

  // Makes a token's hidden state ready to be scored.
  void finish(int row, float* out) {
    normalize(weights_.final_norm, rows_.stream[row], out);
    scale_by(out, config_.score_scale, config_.width);
  }

  void leave_traces(int layer) {
    for (int row = 0; row < batch_.count(); ++row) {
      if (Trace* trace = batch_.places[row].trace) finish(row, trace->hidden_to_fill(layer));
    }
  }

  void drop_unread_rows() {
    for (int row = 0, kept = 0; row < batch_.count(); ++row) {
      if (!batch_.places[row].is_read || kept++ == row) continue;
      for (Rows* rows : {&rows_.stream, &rows_.inner, &rows_.angles, &rows_.layer_embeddings})
        rows->copy(row, kept - 1);
    }
    std::erase_if(batch_.places, [](const Place& place) { return !place.is_read; });
  }

  const Weights& weights_;
  Batch batch_;
  const ModelConfig& config_ = batch_.config;
  Workspace& rows_ = batch_.rows;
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
    for (const KeptState& state : sequence->states) {
      if (state.length > sequence->size() && state.kind != KeptState::Kind::kLatest)
        places[places.size() - 1 - (position - state.length)].kept_state = state.numbers();
    }
  }
  thread_local Workspace rows;
  std::vector<float> hidden =
      Pass(weights_, {config_, cache, pool, rows, std::move(places)}).run(first_layer);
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
    scale_by(sums.data(), 1.0F / static_cast<float>(vocabulary), config_.width);
    mean_output_row_ = std::move(sums);
  });
  return mean_output_row_;
}

void Transformer::score(std::span<const float> hidden, std::span<float> scores, ThreadPool& pool) const {
  if (!std::ranges::all_of(hidden, [](float value) { return std::isfinite(value); })) {
    throw Error("The model's numbers overflowed, so its weights are probably damaged. Download it again.");
  }
  const int count = static_cast<int>(hidden.size()) / config_.width;
  const std::size_t vocabulary = config_.vocabulary;
  matmul(weights_.output, hidden.data(), count, scores.data(), pool);
  if (config_.score_cap > 0)
    pool.run(count, [&](int row) { soft_cap(&scores[row * vocabulary], config_.score_cap, vocabulary); });
}

}  // namespace seeit
