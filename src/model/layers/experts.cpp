#include "model/layers/experts.h"

#include <cmath>
#include <numeric>

#include "model/kernels/pointwise.h"
#include "model/layers/mlp.h"

namespace seeit {
namespace {

// One of the experts that were chosen for a token.
struct Choice {
  int expert;
  float weight;
};

// Turns a token's scores into its choices, and then into each expert's weight.
void choose_experts(std::span<float> scores, const Experts& experts, const ExpertsShape& shape,
                    Choice* choices) {
  thread_local std::vector<int> order;
  order.resize(scores.size());
  std::iota(order.begin(), order.end(), 0);
  // Damaged weights can make a NaN, which has no place in an order. The scores at the end will report it.
  std::ranges::replace_if(scores, [](float score) { return std::isnan(score); }, INFINITY);
  std::ranges::partial_sort(order, order.begin() + shape.chosen, [&](int a, int b) {
    return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
  });
  const auto odds = [&](int expert) { return std::exp(scores[expert] - scores[order[0]]); };
  float sum = 0;
  for (int rank = 0; rank < (shape.weights_sum_to_1 ? shape.chosen : shape.count); ++rank)
    sum += odds(order[rank]);
  for (int rank = 0; rank < shape.chosen; ++rank) {
    const int expert = order[rank];
    choices[rank] = {expert, odds(expert) / sum * (experts.scales.empty() ? 1 : experts.scales[expert])};
  }
  std::ranges::fill(scores, 0.0F);
  for (const Choice& choice : std::span(choices, shape.chosen)) scores[choice.expert] = choice.weight;
}

std::vector<Choice> route_tokens(const Batch& batch, const Experts& experts, int layer) {
  const ExpertsShape& shape = batch.config.experts;
  Rows& scores = batch.rows.wide;
  batch.normalize_all(experts.router_norm, batch.rows.stream, batch.rows.normed);
  batch.project(experts.router, batch.rows.normed, scores);
  batch.call_hooks(HookPoint::kRouterScores, layer, scores);
  std::vector<Choice> choices(batch.places.size() * shape.chosen);
  batch.for_each_row([&](int row) {
    choose_experts({scores[row], scores[row + 1]}, experts, shape, &choices[row * shape.chosen]);
  });
  batch.call_hooks(HookPoint::kRouting, layer, scores);
  return choices;
}

// Fills in a row of `outputs` for each choice. An expert takes all its tokens at once, so that its weights
// are read once, and those of an expert with no tokens never.
void ask_experts(const Batch& batch, const Experts& experts, const std::vector<Choice>& choices,
                 Rows& outputs) {
  const int width = batch.config.width;
  std::vector<std::vector<int>> groups(experts.all.size());
  for (int index = 0; index < std::ssize(choices); ++index) groups[choices[index].expert].push_back(index);
  std::erase_if(groups, [](const std::vector<int>& group) { return group.empty(); });
  std::ranges::sort(groups, std::greater{}, [](const std::vector<int>& group) { return group.size(); });
  outputs.reshape(choices.size(), width);

  const auto ask = [&](const std::vector<int>& group, ThreadPool& pool) {
    thread_local Workspace own;
    const auto count = static_cast<int>(group.size());
    own.normed.reshape(count, width);
    for (int at = 0; at < count; ++at)
      std::copy_n(batch.rows.normed[group[at] / batch.config.experts.chosen], width, own.normed[at]);
    run_mlp(experts.all[choices[group[0]].expert], batch.config.layer.activation, own, count, pool);
    for (int at = 0; at < count; ++at) std::copy_n(own.update[at], width, outputs[group[at]]);
  };
  // Each thread takes whole experts, unless that would leave half the threads with none.
  if (2 * std::ssize(groups) <= batch.pool.threads()) {
    for (const std::vector<int>& group : groups) ask(group, batch.pool);
    return;
  }
  batch.pool.run(static_cast<int>(groups.size()), [&](int index) {
    ThreadPool this_thread(1);
    ask(groups[index], this_thread);
  });
}

// Makes `update` what the MLP beside the experts adds.
void weigh_the_mlp(const Batch& batch, const Experts& experts, int layer) {
  Rows& update = batch.rows.update;
  if (batch.config.shapes[layer].mlp_width == 0)
    std::fill_n(update.reshape(batch.count(), batch.config.width)[0], batch.count() * update.width(), 0.0F);
  batch.normalize_all(experts.mlp_output_norm, update, update);
  if (experts.mlp_gate.matrices.empty()) return;
  batch.project(experts.mlp_gate, batch.rows.normed, batch.rows.wide);
  batch.for_each_row([&](int row) { scale_by(update[row], sigmoid(*batch.rows.wide[row]), update.width()); });
}

}  // namespace

void run_experts(const Batch& batch, const Experts& experts, int layer) {
  const int width = batch.config.width;
  const int chosen = batch.config.experts.chosen;
  weigh_the_mlp(batch, experts, layer);
  const std::vector<Choice> choices = route_tokens(batch, experts, layer);
  batch.normalize_all(experts.norm, batch.rows.stream, batch.rows.normed);
  Rows& outputs = batch.rows.spare;
  ask_experts(batch, experts, choices, outputs);
  batch.for_each_row([&](int row) {
    float* sum = outputs[row * chosen];
    for (int index = row * chosen; index < (row + 1) * chosen; ++index) {
      scale_by(outputs[index], choices[index].weight, width);
      if (outputs[index] != sum) add_to(sum, outputs[index], width);
    }
    normalize(experts.output_norm, sum, sum);
    add_to(batch.rows.update[row], sum, width);
  });
}

}  // namespace seeit
