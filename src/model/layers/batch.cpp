#include "model/layers/batch.h"

#include <cmath>

#include "model/kernels/matmul.h"
#include "model/kernels/pointwise.h"

namespace seeit {

void normalize(const Norm& norm, const float* in, float* out) {
  const auto size = static_cast<int>(norm.gain.size());
  if (size == 0) return;
  if (norm.kind == NormKind::kRms) {
    rms_norm(in, norm.gain.data(), norm.epsilon, size, out);
  } else {
    layer_norm(in, norm.gain.data(), norm.bias.data(), norm.epsilon, size, out);
  }
}

void apply_linear(const Linear& linear, Rows& in, int count, Rows& out, ThreadPool& pool) {
  out.reshape(count, linear.outputs());
  if (count > 0) matmul(linear.matrices, in[0], count, out[0], pool);
  for (int row = 0; !linear.bias.empty() && row < count; ++row)
    add_to(out[row], linear.bias.data(), out.width());
}

float sigmoid(float x) {
  return 1 / (1 + std::exp(-x));
}

void Batch::project(const Linear& linear, Rows& in, Rows& out) const {
  apply_linear(linear, in, count(), out, pool);
}

void Batch::normalize_all(const Norm& norm, Rows& in, Rows& out) const {
  if (norm.gain.empty()) return;
  out.reshape(count(), in.width());
  for_each_row([&](int row) { normalize(norm, in[row], out[row]); });
}

void Batch::call_hooks(HookPoint point, int layer, Rows& numbers) const {
  for (int row = 0; row < count(); ++row) {
    for (const std::shared_ptr<Hook>& hook : places[row].hooks)
      hook->at(point, layer, places[row].position, {numbers[row], numbers[row + 1]});
  }
}

std::vector<Run> Batch::runs(int layer) const {
  std::vector<Run> all;
  for (int row = 0; row < count(); ++row) {
    if (places[row].tokens_before_in_batch() == 0) {
      const KeptState* state = places[row].sequence->latest();
      all.push_back({row, row, state == nullptr ? nullptr : state->numbers() + cache.state_offset(layer)});
    }
    ++all.back().end;
  }
  return all;
}

}  // namespace seeit
