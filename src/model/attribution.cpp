#include "model/attribution.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/kernels/matmul.h"
#include "model/kernels/pointwise.h"

namespace seeit {
namespace {

using Numbers = std::vector<float>;

// A norm whose scale is fixed by one whole vector. It is then linear, so it can take that vector's parts.
class HeldNorm {
 public:
  HeldNorm(const Norm& norm, std::span<const float> whole, float epsilon) : norm_(norm) {
    const Numbers around_0 = centred(whole);
    const double squares = std::inner_product(around_0.begin(), around_0.end(), around_0.begin(), 0.0);
    scale_ = static_cast<float>(1 / std::sqrt(squares / static_cast<double>(whole.size()) + epsilon));
  }

  // The norm's bias is left to the caller. Where a layer has no such norm, nothing changes.
  Numbers operator()(std::span<const float> part) const {
    if (norm_.gain.empty()) return {part.begin(), part.end()};
    Numbers result = centred(part);
    for (std::size_t index = 0; index < result.size(); ++index) result[index] *= scale_ * norm_.gain[index];
    return result;
  }

 private:
  Numbers centred(std::span<const float> numbers) const {
    Numbers result(numbers.begin(), numbers.end());
    if (norm_.kind == NormKind::kRms) return result;
    const double mean = std::reduce(result.begin(), result.end(), 0.0) / static_cast<double>(result.size());
    for (float& number : result) number -= static_cast<float>(mean);
    return result;
  }

  const Norm& norm_;
  float scale_ = 1;
};

void add_times(Numbers& sum, std::span<const float> more, float factor = 1) {
  for (std::size_t index = 0; index < more.size(); ++index) sum[index] += factor * more[index];
}

// Gives what each head of a layer added to the residual, and last what the bias did.
std::vector<Numbers> split_attention(const Transformer& model, const Recording& recording, int index,
                                     int position) {
  const ModelConfig& config = model.config();
  const Layer& layer = model.weights().layers[index];
  const std::size_t width = config.width;
  const std::span<const float> heads = recording.row(HookPoint::kHeads, index, position);
  Numbers alone(config.heads * heads.size());  // A row for each head, with the other heads at 0.
  for (std::size_t at = 0; at < heads.size(); ++at)
    alone[at / config.head_size * heads.size() + at] = heads[at];
  Numbers outputs(config.heads * width);
  ThreadPool this_thread(1);
  matmul(layer.attention_output.matrices, alone.data(), config.heads, outputs.data(), this_thread);
  outputs.insert(outputs.end(), layer.attention_output.bias.begin(), layer.attention_output.bias.end());
  outputs.resize((config.heads + 1) * width);

  Numbers whole(width);
  for (std::size_t at = 0; at < outputs.size(); at += width)
    add_times(whole, std::span(outputs).subspan(at, width));
  const HeldNorm norm(layer.attention_update_norm, whole, config.norm_epsilon);
  const std::span<const float> added = recording.row(HookPoint::kAttentionUpdate, index, position);
  const bool is_off = std::ranges::count(added, 0.0F) == config.width;
  std::vector<Numbers> updates;
  for (std::size_t at = 0; at < outputs.size(); at += width)
    add_times(updates.emplace_back(width), norm(std::span(outputs).subspan(at, width)),
              is_off ? 0 : config.update_scale);
  return updates;
}

// Only the panel that holds the token's row is multiplied.
Numbers scores_of_one(const Transformer& model, const Numbers& states, TokenId token) {
  Matrix panel = model.weights().output;
  panel.data += token / kPanelRows * panel.panel_bytes();
  panel.rows = kPanelRows;
  const std::size_t count = states.size() / model.config().width;
  Numbers scores(count * kPanelRows);
  ThreadPool this_thread(1);
  matmul(panel, states.data(), static_cast<int>(count), scores.data(), this_thread);
  for (std::size_t row = 0; row < count; ++row) scores[row] = scores[row * kPanelRows + token % kPanelRows];
  scores.resize(count);
  return scores;
}

}  // namespace

std::vector<PartOutput> split_by_part(const Transformer& model, const Recording& recording, int position,
                                      bool is_steered) {
  const ModelConfig& config = model.config();
  const auto row = [&](HookPoint point, int layer) { return recording.row(point, layer, position); };
  const Norm& last_norm = model.weights().final_norm;
  const HeldNorm finish(last_norm, row(HookPoint::kResidual, config.layers - 1), config.norm_epsilon);
  std::vector<PartOutput> parts = {{"embedding", finish(row(HookPoint::kResidual, -1))}};
  Numbers biases(config.width);
  Numbers steering(config.width);
  for (int layer = 0; layer < config.layers; ++layer) {
    const std::vector<Numbers> updates = split_attention(model, recording, layer, position);
    for (int head = 0; head < config.heads; ++head)
      parts.push_back({ModelPart{ModelPart::Kind::kHead, layer, head}.name(), finish(updates[head])});
    add_times(biases, updates.back());
    parts.push_back(
        {ModelPart{ModelPart::Kind::kMlp, layer}.name(), finish(row(HookPoint::kMlpUpdate, layer))});
    // Steering is whatever else has changed the residual.
    add_times(steering, row(HookPoint::kResidual, layer));
    for (const auto& other : {row(HookPoint::kResidual, layer - 1), row(HookPoint::kAttentionUpdate, layer),
                              row(HookPoint::kMlpUpdate, layer)})
      add_times(steering, other, -1);
  }
  parts.push_back({"biases", finish(biases)});
  add_times(parts.back().hidden, last_norm.bias);
  if (is_steered) parts.push_back({"steering", finish(steering)});
  return parts;
}

std::vector<double> direct_shares(const Transformer& model, std::span<const PartOutput> parts, TokenId token,
                                  std::optional<TokenId> rival) {
  Numbers states;
  for (const PartOutput& part : parts) states.insert(states.end(), part.hidden.begin(), part.hidden.end());
  const Numbers own = scores_of_one(model, states, token);
  const Numbers rivals = rival ? scores_of_one(model, states, *rival) : Numbers();
  std::vector<double> shares(own.begin(), own.end());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Numbers& hidden = parts[index].hidden;
    shares[index] -=
        rival ? rivals[index]
              : std::inner_product(hidden.begin(), hidden.end(), model.mean_output_row().begin(), 0.0);
  }
  return shares;
}

std::vector<float> hidden_state_of(const Transformer& model, std::span<const float> residual) {
  const Norm& norm = model.weights().final_norm;
  Numbers hidden = HeldNorm(norm, residual, model.config().norm_epsilon)(residual);
  add_times(hidden, norm.bias);
  for (float& number : hidden) number *= model.config().score_scale;
  return hidden;
}

}  // namespace seeit
