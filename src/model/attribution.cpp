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
  HeldNorm(const Norm& norm, std::span<const float> whole) : norm_(norm) {
    const Numbers around_0 = centred(whole);
    const double squares = std::inner_product(around_0.begin(), around_0.end(), around_0.begin(), 0.0);
    scale_ = static_cast<float>(1 / std::sqrt(squares / static_cast<double>(whole.size()) + norm.epsilon));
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
std::vector<Numbers> split_by_head(const Transformer& model, const Recording& recording, int index,
                                   int position) {
  const ModelConfig& config = model.config();
  const Mixer& mixer = model.weights().layers[index].mixer;
  const int count = config.mixer(index).heads;
  const std::size_t size = config.mixer(index).head_size;
  const std::size_t width = config.width;
  const std::span<const float> heads = recording.row(HookPoint::kHeads, index, position);
  Numbers alone(count * count * size);  // A row for each head, with the other heads at 0.
  for (int head = 0; head < count; ++head)
    std::copy_n(&heads[head * size], size, &alone[(head * count + mixer.stored(head)) * size]);
  Numbers outputs(count * width);
  ThreadPool this_thread(1);
  matmul(mixer.output.matrices, alone.data(), count, outputs.data(), this_thread);
  outputs.insert(outputs.end(), mixer.output.bias.begin(), mixer.output.bias.end());
  outputs.resize((count + 1) * width);

  Numbers whole(width);
  for (std::size_t at = 0; at < outputs.size(); at += width)
    add_times(whole, std::span(outputs).subspan(at, width));
  const HeldNorm norm(mixer.update_norm, whole);
  const std::span<const float> added = recording.row(HookPoint::kMixerUpdate, index, position);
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
  const HeldNorm finish(last_norm, row(HookPoint::kResidual, config.layers - 1));
  // What a layer adds is later multiplied by its own scale on the residual, and by those of the layers above.
  Numbers scales(config.layers + 1, 1);
  for (int layer = config.layers - 1; layer >= 0; --layer)
    scales[layer] = scales[layer + 1] * model.weights().layers[layer].residual_scale;

  std::vector<PartOutput> parts = {{"embedding", Numbers(config.width)}};
  add_times(parts[0].hidden, row(HookPoint::kResidual, -1), scales[0]);
  Numbers biases(config.width);
  Numbers steering(config.width);
  for (int layer = 0; layer < config.layers; ++layer) {
    using enum ModelPart::Kind;
    const auto add_part = [&](ModelPart part, std::span<const float> update) {
      add_times(parts.emplace_back(PartOutput{part.name(), Numbers(config.width)}).hidden, update,
                scales[layer]);
    };
    if (const int heads = config.mixer(layer).heads; heads > 0) {
      const std::vector<Numbers> updates = split_by_head(model, recording, layer, position);
      for (int head = 0; head < heads; ++head) add_part({kHead, layer, head}, updates[head]);
      add_times(biases, updates.back(), scales[layer]);
    } else {
      add_part({kMixer, layer}, row(HookPoint::kMixerUpdate, layer));
    }
    add_part({kMlp, layer}, row(HookPoint::kMlpUpdate, layer));
    add_times(parts[0].hidden, row(HookPoint::kEmbeddingUpdate, layer), scales[layer]);
    // Steering is whatever else has changed the residual.
    add_times(steering, row(HookPoint::kResidual, layer), scales[layer + 1]);
    add_times(steering, row(HookPoint::kResidual, layer - 1), -scales[layer]);
    for (const HookPoint point :
         {HookPoint::kMixerUpdate, HookPoint::kMlpUpdate, HookPoint::kEmbeddingUpdate})
      add_times(steering, row(point, layer), -scales[layer]);
  }
  for (PartOutput& part : parts) part.hidden = finish(part.hidden);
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
  Numbers hidden = HeldNorm(norm, residual)(residual);
  add_times(hidden, norm.bias);
  for (float& number : hidden) number *= model.config().score_scale;
  return hidden;
}

}  // namespace seeit
